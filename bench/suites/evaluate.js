import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { checkouts, versus } from '../checkouts.js';
import { sparseLog, withFolder } from '../synthetic.js';

/** Makes the command's main thread write what the whole process used to descriptor 3. */
const meter = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));
`)}`;

function measure(checkout, ...args) {
  const command = ['--import', meter, join(checkout, 'dist/cli/main.js'), 'evaluate', ...args, '--json'];
  const { status, output } = spawnSync(process.execPath, command, {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  if (status !== 0) throw new Error(`${checkout}: ${String(output[2])}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]);
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: (maxRSS * 1024) / 1e6 };
}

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
