import { join } from 'node:path';
import { checkouts } from '../checkouts.js';
import { metered } from '../meter.js';
import { report, reportHeading } from '../report.js';
import { studies } from '../studies.js';
import { withFolder } from '../synthetic.js';

const measure = (checkout, ...args) => metered(join(checkout, 'dist/cli/main.js'), ...args, '--json');

/** The processor time of all threads, and the peak memory, of the command. `--answer-only` is set against the base's whole run. */
export const run = ({ dataPath }) =>
  withFolder((folder) => {
    console.log(reportHeading);
    for (const [name, path, user] of studies(dataPath, folder)) {
      const [whole, before] = checkouts.map((checkout) => measure(checkout, 'evaluate', path));
      const answer = measure(checkouts[0], 'evaluate', path, '--answer-only');
      const cases = checkouts.map((checkout) => measure(checkout, 'case', path, '--user', user).seconds);
      report(`${name}: \`evaluate --answer-only\``, 's', answer.seconds, before?.seconds);
      report('`evaluate`', 's', whole.seconds, before?.seconds);
      report('Its peak memory', 'MB', whole.megabytes, before?.megabytes);
      report('`case`', 's', ...cases);
    }
  });
