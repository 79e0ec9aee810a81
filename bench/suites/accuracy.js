import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvParse, format, greatest, quantile, randomLcg, range, rollup, sum } from 'd3';
import { evaluate } from '../command.js';
import { printTable } from '../report.js';
import { withFolder } from '../synthetic.js';

const measure = 'NDCG@5';
const models = ['BPR', 'EASE', 'Recent EASE', 'iALS', 'ItemKNN'];

const studies = [
  ['Online Retail', 'online-retail', 'time'],
  ['MovieTweetings', 'movietweetings', 'time'],
  ['Amazon grocery', 'amazon-grocery', 'time'],
  ['ML-100K', 'ml-100k.zip', 'time'],
  ['Shop (synthetic)', 'shop', 'time'],
  ['ML-100K', 'ml-100k.zip', 'random'],
  ['ml-latest-small', 'ml-latest-small.zip', 'random'],
  ['ML-1M', 'ml-1m.zip', 'random'],
  ['Last.fm', 'lastfm', 'random'],
  ['Jester', 'jester', 'random'],
];

const [signed, share] = ['+.1f', '.0f'].map((digits) => (value) => format(digits)(100 * value));
const withInterval = (gain, interval) => `${signed(gain)} % (${interval.map(signed).join(' to ')})`;

/** Blend's gain over a rival among the users with a history, with a 95 % bootstrap interval. */
function gainWithHistory(file, rival) {
  const rows = csvParse(readFileSync(file, 'utf8')).filter((row) => row['by history'] !== 'none');
  const scoresOf = (own) => Object.fromEntries(own.map((row) => [row.policy, Number(row[measure])]));
  const users = [...rollup(rows, scoresOf, ({ user }) => user).values()];
  const ratio = (sample) => sum(sample, (user) => user.Blend) / sum(sample, (user) => user[rival]) - 1;
  const random = randomLcg(0.5);
  const draws = range(1000).map(() => ratio(users.map(() => users[Math.floor(random() * users.length)])));
  return withInterval(ratio(users), [quantile(draws, 0.025), quantile(draws, 0.975)]);
}

/** On the test data: the lists' accuracy, what caution buys, and how the stated risk comes true. */
export const run = ({ dataPath }) =>
  withFolder((folder) => {
    const file = join(folder, 'scores.csv');
    const [accuracy, caution] = [[], []];
    for (const [data, path, split] of studies) {
      const { rows, advice, alongB, forecasts } = evaluate(
        dataPath(path),
        '--split',
        split,
        '--per-user',
        file,
      );
      const level = (name) => rows.find((row) => row.name === name)?.measures[measure];
      const [name, usual] = split === 'time' ? [`${data}, timeline`, 'Trending'] : [data, 'POP'];
      const best = greatest(models, level);
      accuracy.push([
        name,
        ...[usual, 'Average user', 'Blend', 'Auto'].map((row) => level(row).toFixed(4)),
        `${level(best).toFixed(4)}, ${best}`,
        gainWithHistory(file, usual),
        advice.verdict,
      ]);
      const [bold, chosen] = [alongB[0], alongB.find(({ b }) => b === advice.proposedB)];
      if (chosen.b === null) continue;
      caution.push([
        name,
        chosen.b,
        chosen.ownItems.toFixed(1),
        ...[
          bold.losers,
          chosen.extraHits / bold.extraHits,
          chosen.losers / bold.losers,
          forecasts.spreadError,
        ].map((value) => `${share(value)} %`),
        forecasts.fewerError.toFixed(3),
      ]);
    }
    printTable(
      [
        'Data',
        'Trending or POP',
        'Average user',
        'Blend',
        'Auto',
        'Best tuned model',
        'Blend, with a history',
        'Verdict',
      ],
      accuracy,
    );
    printTable(
      [
        'Data',
        'b',
        'Own items',
        'Losers when bold',
        'Extra hits kept',
        'Losers left',
        'Error of the spread',
        'Error of the chance',
      ],
      caution,
    );
  });
