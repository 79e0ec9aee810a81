import { extent, format, mean, range } from 'd3';
import { evaluate } from '../command.js';

const studies = [
  ['ML-100K', 'ml-100k.zip'],
  ['ml-latest-small', 'ml-latest-small.zip'],
  ['ML-1M', 'ml-1m.zip'],
  ['Last.fm', 'lastfm'],
  ['MovieTweetings, timeline', 'movietweetings'],
  ['Online Retail, timeline', 'online-retail'],
  ['ML-100K, timeline', 'ml-100k.zip', '--split', 'time'],
];

const heads = [
  'Data',
  'b',
  'Against the better plain list',
  'Personalize',
  'Mixes',
  'Ties',
  'Users',
  'AUC',
  'Gap',
];
const [signed, share] = [format('+.1f'), format('.0f')].map((write) => (value) => write(100 * value));
const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

/** The chance over five random splits of the MovieLens sets, as one split is partly luck. */
function overSplits(dataPath) {
  console.log('\n| Data | AUC | Gap |\n| --- | --- | --- |');
  for (const [name, file] of studies.slice(0, 3)) {
    const records = range(1, 6).map(
      (seed) => evaluate(dataPath(file), '--split', 'random', '--seed', String(seed)).verdicts.chance,
    );
    const cell = (key, write) => {
      const values = records.map((record) => record[key]);
      return `${write(mean(values))} (${extent(values).map(write).join(' to ')})`;
    };
    printRow([name, cell('auc', format('.2f')), cell('gap', format('.3f'))]);
  }
}

/** Explore's default verdict and its chance, on the test data. */
export function run({ dataPath }) {
  printRow(heads);
  printRow(heads.map(() => '---'));
  for (const [name, file, ...flags] of studies) {
    const { b, against, gain, interval, personalized, mixed, tied, chance } = evaluate(
      dataPath(file),
      ...flags,
    ).verdicts;
    printRow([
      name,
      b,
      `${signed(gain)} % (${interval.map(signed).join(' to ')}), ${against}`,
      ...[personalized, mixed, tied].map((value) => `${share(value)} %`),
      chance.users,
      chance.auc?.toFixed(2) ?? '–',
      chance.gap.toFixed(3),
    ]);
  }
  overSplits(dataPath);
}
