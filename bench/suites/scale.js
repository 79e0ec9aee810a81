import { join } from 'node:path';
import { checkouts } from '../checkouts.js';
import { printTimes, repeat, timeDrop } from '../drop.js';
import { reportHeading } from '../report.js';
import { generate, withFolder } from '../synthetic.js';

/** Time and memory from dropping a generated file to the first plot, and the same at ten times the ratings. */
export const run = ({ browser }) =>
  withFolder(async (folder) => {
    console.log(reportHeading);
    for (const [name, ...shape] of [
      ['1 million', 6250, 3700, 1e6],
      ['10 million', 62_500, 10_700, 1e7],
    ]) {
      const path = generate(join(folder, 'ratings.csv'), ...shape);
      const print = await repeat(1, (checkout) => timeDrop(browser, checkout, path), checkouts.slice(0, 1));
      printTimes(print, `${name} generated ratings, to the first plot`, 'plot');
      print('Peak memory by then', 'MB', ({ plot }) => plot.memory);
    }
  });
