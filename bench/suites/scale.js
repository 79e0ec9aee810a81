import { join } from 'node:path';
import { checkouts } from '../checkouts.js';
import { printTimes, repeat, timeDrop } from '../drop.js';
import { reportHeading } from '../report.js';
import { generate, withFolder } from '../synthetic.js';

/** Time and memory from dropping a generated file to the first plot, and the same at ten times the users, items or ratings. */
export const run = ({ browser }) =>
  withFolder(async (folder) => {
    console.log(reportHeading);
    for (const [name, ...shape] of [
      ['6,250 users, 3,700 items, 1 million ratings', 6250, 3700, 1e6],
      ['Ten times the users, and so the ratings', 62_500, 3700, 1e7],
      ['Ten times the items', 6250, 37_000, 1e6],
      ['Ten times the ratings for each user', 6250, 3700, 1e7],
    ]) {
      const path = generate(join(folder, `${shape.join('-')}.csv`), ...shape);
      const print = await repeat(1, (checkout) => timeDrop(browser, checkout, path), checkouts.slice(0, 1));
      printTimes(print, name, 'plot');
      print('Peak memory by then', 'MB', ({ plot }) => plot.memory);
    }
  });
