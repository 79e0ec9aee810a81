import { max, median, range, sum } from 'd3';
import { metered } from '../meter.js';

const flags = ['--answer-only', '--split', 'random', '--workers', '1'];
const command = (...args) => metered('dist/cli/main.js', ...args, ...flags);
const library = (path) =>
  metered(
    '--input-type=module',
    '--eval',
    `import { open, evaluate } from 'tangency';
    await evaluate(await open(${JSON.stringify(path)}), { split: 'random' }, { answerOnly: true, workers: 1 });`,
  );

/** The library against the command, and `compare` against its runs one by one, on ML-100K. */
export function run({ dataPath }) {
  const path = dataPath('ml-100k.zip');
  console.log('| Run | Processor time | Peak memory |\n| --- | --: | --: |');
  const show = (name, runs, time = sum) =>
    console.log(
      `| ${name} | ${time(runs, (each) => each.seconds).toFixed(1)} s | ${max(runs, (each) => each.megabytes).toFixed(0)} MB |`,
    );
  const pairs = range(3).map((k) => ({
    single: command('evaluate', path, '--seed', `${k + 1}`),
    script: library(path),
  }));
  const singles = pairs.map(({ single }) => single);
  show('The command, median of 3', singles, median);
  show(
    'The library, median of 3',
    pairs.map(({ script }) => script),
    median,
  );
  show('3 seeds, one by one', singles);
  for (const seeds of ['3', '12'])
    show(`compare, ${seeds} seeds`, [command('compare', path, '--seeds', seeds)]);
}
