import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvParse, format, greatest, mean, quantile, randomLcg, range, rollup, sum } from 'd3';
import { evaluate } from '../command.js';
import { withFolder } from '../synthetic.js';

const measure = 'NDCG@5';
const models = ['BPR', 'EASE', 'Recent EASE', 'iALS', 'ItemKNN'];

const timelines = [
  ['MovieTweetings', 'movietweetings'],
  ['Online Retail', 'online-retail'],
  ['ML-100K', 'ml-100k.zip'],
  ['Shop (synthetic)', 'shop'],
];
const randomSplits = [
  ['ML-100K', 'ml-100k.zip'],
  ['ml-latest-small', 'ml-latest-small.zip'],
  ['ML-1M', 'ml-1m.zip'],
  ['Last.fm', 'lastfm'],
];

const percent = (share) => format('+.1f')(100 * share);
const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

function printHead(cells) {
  console.log();
  for (const row of [cells, cells.map(() => '---')]) printRow(row);
}

/** Each scored user's scores by policy, and whether they have a history. */
function scoreUsers(folder, ...args) {
  const file = join(folder, 'scores.csv');
  evaluate(...args, '--per-user', file);
  const users = rollup(
    csvParse(readFileSync(file, 'utf8')),
    (rows) => ({
      hasHistory: !/^none$/i.test(rows[0]['by history']),
      ...Object.fromEntries(rows.map((row) => [row.policy, Number(row[measure])])),
    }),
    ({ user }) => user,
  );
  return [...users.values()];
}

const level = (users, policy) => mean(users, (user) => user[policy]);
const bestOf = (users, policies) =>
  greatest(
    policies.filter((policy) => policy in users[0]),
    (policy) => level(users, policy),
  );

/** A policy's gain over another, with a 95 % bootstrap interval over users. */
function gain(users, policy, rival) {
  const ratio = (sample) => sum(sample, (user) => user[policy]) / sum(sample, (user) => user[rival]) - 1;
  const random = randomLcg(0.5);
  const draws = range(1000).map(() => ratio(users.map(() => users[Math.floor(random() * users.length)])));
  return `${percent(ratio(users))} % (${percent(quantile(draws, 0.025))} to ${percent(quantile(draws, 0.975))})`;
}

/** The tuned models, Blend and Auto on the test data of timelines and of random splits, and what tuning is worth. */
export const run = ({ dataPath }) =>
  withFolder((folder) => {
    const shown = (users, ...policies) => policies.map((policy) => level(users, policy).toFixed(4));
    const best = (users) => `${shown(users, bestOf(users, models))[0]}, ${bestOf(users, models)}`;

    printHead([
      'Timeline',
      'POP',
      'Trending',
      'Best tuned model',
      'Blend',
      'Auto',
      'Auto against Trending',
      'Against the best single list, with a history',
    ]);
    const tuned = timelines.map(([name, file]) => {
      const users = scoreUsers(folder, dataPath(file), '--split', 'time');
      const known = users.filter(({ hasHistory }) => hasHistory);
      const gains = [
        gain(users, 'Auto', 'Trending'),
        gain(known, 'Auto', bestOf(known, [...models, 'Trending'])),
      ];
      printRow([
        name,
        ...shown(users, 'POP', 'Trending'),
        best(users),
        ...shown(users, 'Blend', 'Auto'),
        ...gains,
      ]);
      return users;
    });

    printHead(['Shop (synthetic)', 'Defaults', 'Tuned', 'Change']);
    const fixed = scoreUsers(folder, dataPath('shop'), '--no-tune');
    for (const model of [...models, 'Trending']) {
      const both = tuned.at(-1).map((user, k) => ({ tuned: user[model], fixed: fixed[k][model] }));
      printRow([model, ...shown(both, 'fixed', 'tuned'), gain(both, 'tuned', 'fixed')]);
    }

    printHead(['Random split', 'POP', 'Best tuned model', 'Blend', 'Auto', 'Blend against that model']);
    for (const [name, file] of randomSplits) {
      const users = scoreUsers(folder, dataPath(file), '--split', 'random');
      printRow([
        name,
        ...shown(users, 'POP'),
        best(users),
        ...shown(users, 'Blend', 'Auto'),
        gain(users, 'Blend', bestOf(users, models)),
      ]);
    }
  });
