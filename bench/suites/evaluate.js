import { join } from 'node:path';
import { checkouts, versus } from '../checkouts.js';
import { metered } from '../meter.js';
import { sparseLog, withFolder } from '../synthetic.js';

const measure = (checkout, ...args) =>
  metered(join(checkout, 'dist/cli/main.js'), 'evaluate', ...args, '--json');

/** The processor time of all threads and the peak memory of the whole command. The base runs with its defaults. */
export const run = ({ dataPath }) =>
  withFolder((folder) => {
    const [here, base] = checkouts;
    console.log('| `tangency evaluate` | Time | Base | Memory | Base |\n| --- | --: | --: | --: | --: |');
    for (const [name, path] of [
      ['ML-100K', dataPath('ml-100k.zip')],
      ['ML-1M', dataPath('ml-1m.zip')],
      ['Sparse log', sparseLog(folder)],
    ]) {
      const before = base && measure(base, path);
      for (const flags of [['--no-tune'], []]) {
        const { seconds, megabytes } = measure(here, path, ...flags);
        const time = `${seconds.toFixed(0)} s | ${versus(seconds, before?.seconds, 's')}`;
        const memory = `${megabytes.toFixed(0)} MB | ${versus(megabytes, before?.megabytes, 'MB')}`;
        console.log(`| ${[name, ...flags].join(' ')} | ${time} | ${memory} |`);
      }
    }
  });
