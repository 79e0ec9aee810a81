import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bisect, cumsum, randomLcg, randomLogNormal, range } from 'd3';
import { evaluate } from '../command.js';
import { printTable } from '../report.js';
import { withFolder } from '../synthetic.js';

const [users, items, days, categories] = [1000, 100, 180, 8];

/** Synthetic purchases of items that rise and fade. A share `taste` of them come from the buyer's own category. */
function driftingLog(seed, taste) {
  const random = randomLcg(seed);
  const purchases = randomLogNormal.source(random)(2, 0.7);
  const peaks = range(items).map(() => days * random());
  const demand = (item, day) => (0.15 + Math.exp(-(((day - peaks[item]) / 20) ** 2))) / (item + 1) ** 0.8;
  const lines = range(users).flatMap((user) =>
    range(Math.ceil(purchases())).map(() => {
      const [day, choosy] = [days * random(), random() < taste];
      const totals = cumsum(range(items), (item) =>
        choosy && (item - user) % categories ? 0 : demand(item, day),
      );
      return [
        user,
        bisect(totals, random() * totals.at(-1)),
        new Date(Date.UTC(2025, 0, 1) + day * 864e5).toISOString(),
      ];
    }),
  );
  return ['user,item,time', ...lines].join('\n');
}

/** How often each verdict is given on logs whose truth is known. */
export const run = () =>
  withFolder((folder) => {
    const file = join(folder, 'log.csv');
    const verdicts = ['personalize', 'unclear', 'popular'];
    const rows = [
      [0, 40],
      [0.6, 20],
    ].map(([taste, logs]) => {
      const given = range(1, logs + 1).map((seed) => {
        writeFileSync(file, driftingLog(seed, taste));
        return evaluate(file, '--answer-only').advice.verdict;
      });
      return [taste, logs, ...verdicts.map((verdict) => given.filter((each) => each === verdict).length)];
    });
    printTable(['Taste', 'Logs', ...verdicts], rows);
  });
