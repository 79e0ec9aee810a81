import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { csvParse, format, greatest, least, mean, quantile, randomLcg, range, rollup, sum } from 'd3';
import { evaluate } from '../command.js';

const seeds = [1, 2, 3];
const measure = 'NDCG@5';
const models = ['BPR', 'EASE', 'iALS', 'ItemKNN'];
const rules = ['Opt-Mean', 'Opt-Lin', 'Opt-Quad', 'Opt-Dom'];

const studies = [
  ['ML-100K, fold u1', 'ml-100k.zip', { split: 'fold', fold: 'u1' }],
  ['ML-100K', 'ml-100k.zip', {}],
  ['ml-latest-small', 'ml-latest-small.zip', {}],
  ['ML-1M', 'ml-1m.zip', {}],
  ['ML-100K, half cut to 5', 'ml-100k.zip', { cut: { share: 0.5, length: 5 } }],
  ['MovieTweetings', 'movietweetings', {}],
  ['Last.fm', 'lastfm', {}],
];

const percent = (share) => format('+.1f')(100 * share);

/** One seed's result, with each user's score by policy. */
function runSeed(path, settings, seed, folder) {
  const [file, perUser] = ['settings.json', 'scores.csv'].map((name) => join(folder, name));
  writeFileSync(file, JSON.stringify({ ...settings, seed, estimator: 'learned' }));
  const { auto, rows } = evaluate(path, '--settings', file, '--per-user', perUser);
  const scores = rollup(
    csvParse(readFileSync(perUser, 'utf8')),
    ([row]) => Number(row[measure]),
    ({ user }) => user,
    ({ policy }) => policy,
  );
  const best = rows.find(({ name }) => name.toLowerCase() === auto.best).name;
  return { choice: auto.policy.kind === 'plain' ? best : auto.policy.kind, best, scores: [...scores] };
}

/** A policy's gain over all seeds, with a 95 % bootstrap interval that draws users, each with all their seeds. */
function gain(runs, policy, rivalIn) {
  const totals = new Map();
  for (const run of runs) {
    for (const [user, scores] of run.scores) {
      const [own, rival] = totals.get(user) ?? [0, 0];
      const weight = 1 / run.scores.length;
      totals.set(user, [own + weight * scores.get(policy), rival + weight * scores.get(rivalIn(run))]);
    }
  }
  const users = [...totals.values()];
  const ratio = (sample) => sum(sample, ([own]) => own) / sum(sample, ([, rival]) => rival) - 1;
  const random = randomLcg(0.5);
  const draws = range(2000).map(() => ratio(users.map(() => users[Math.floor(random() * users.length)])));
  return `${percent(ratio(users))} % (${percent(quantile(draws, 0.025))} to ${percent(quantile(draws, 0.975))})`;
}

/** Blend, Auto and the rules on the learned estimator, on the test data of three seeds. */
export function run({ dataPath }) {
  const folder = mkdtempSync(join(tmpdir(), 'tangency-'));
  const tables = [
    ['Data', ...models, 'POP', 'Blend', 'Blend against the best of the four'],
    ['Data', 'Best single model on validation', 'Auto serves', 'Auto', 'Auto against that model'],
    ['Data', 'Worst rule but Var', 'Against plain BPR', 'Against Opt-BPR', 'Dom against Opt-BPR'],
  ].map((heads) => [heads, heads.map(() => '---')]);
  for (const [name, file, settings] of studies) {
    const runs = seeds.map((seed) => runSeed(dataPath(file), settings, seed, folder));
    const level = (policy) => mean(runs, ({ scores }) => mean(scores, ([, own]) => own.get(policy)));
    const shown = (policy) => level(policy).toFixed(4);
    const against = (policy, rival) => gain(runs, policy, () => rival);
    const each = (key) => [...new Set(runs.map((one) => one[key]))].join(', ');
    const worst = least(rules, level);
    tables[0].push([
      name,
      ...[...models, 'POP', 'Blend'].map(shown),
      against('Blend', greatest(models, level)),
    ]);
    tables[1].push([
      name,
      each('best'),
      each('choice'),
      shown('Auto'),
      gain(runs, 'Auto', ({ best }) => best),
    ]);
    tables[2].push([
      name,
      worst,
      against(worst, 'BPR'),
      against(worst, 'Opt-BPR'),
      against('Opt-Dom', 'Opt-BPR'),
    ]);
  }
  rmSync(folder, { recursive: true });
  console.log(tables.map((rows) => rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n')).join('\n\n'));
}
