import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { deviation, mean, median, sum } from 'd3';
import { build, runnerImport } from 'vite';
import { printTable } from '../report.js';

const datasets = { 'ML-1M': 'ml-1m.zip', 'ML-100K': 'ml-100k.zip', Jester: 'jester' };

async function loadSimulation() {
  const { module } = await runnerImport(
    fileURLToPath(new URL('../../tooling/assemblyScript.ts', import.meta.url)),
  );
  const outDir = mkdtempSync(join(tmpdir(), 'tangency-bench-'));
  try {
    await build({
      configFile: false,
      plugins: [module.assemblyScript()],
      logLevel: 'error',
      ssr: { noExternal: true },
      build: {
        ssr: fileURLToPath(new URL('../visitors/simulate.js', import.meta.url)),
        outDir,
        rolldownOptions: { output: { entryFileNames: 'simulate.mjs', codeSplitting: false } },
      },
    });
    return await import(pathToFileURL(join(outDir, 'simulate.mjs')).href);
  } finally {
    rmSync(outDir, { recursive: true });
  }
}

function printTitled(title, columns, rows) {
  console.log(`${title}\n`);
  printTable(columns, rows);
}

/** A ratio of sums over the results that pass `keep`, and its 95 % margin by the delta method over visitors. */
function ratioOf(visitors, keep, top, bottom = () => 1) {
  const [tops, bottoms] = [top, bottom].map((part) =>
    visitors.map((results) => sum(results, (result) => (keep(result) ? part(result) : 0))),
  );
  const count = sum(bottoms);
  const ratio = sum(tops) / count;
  const spread = deviation(tops, (own, k) => own - ratio * bottoms[k]);
  return { count, ratio, margin: (1.96 * spread * Math.sqrt(tops.length)) / count };
}

const withMargin = ({ ratio, margin }, digits) => `${ratio.toFixed(digits)} ± ${margin.toFixed(digits)}`;
const after = (count) => (result) => result.answers === count;
const rankHit = (visitors, count) =>
  ratioOf(
    visitors,
    after(count),
    ({ right }) => right,
    ({ total }) => total,
  );

/** Lists whose ratings add up to the same cannot tell which is better. */
const isDecided = ({ gain }) => Math.abs(gain) > 1e-4;

/** Simulated visitors in Try it: what chosen questions gain, and how often the stated chance comes true. */
export async function run({ dataPath }) {
  const { simulate, stops, convincing } = await loadSimulation();
  const runs = [];
  for (const [name, file] of Object.entries(datasets))
    runs.push({ name, ...(await simulate(dataPath(file))) });
  const heads = stops.map((count) => `After ${count}`);

  printTitled(
    'Of a genre lover’s five after 15 answers, how many are of the genre',
    ['Data', 'Between other pairs', 'Genres hidden from the model', 'Genres known'],
    runs.flatMap(({ name, lovers = [] }) =>
      lovers.map(({ otherwise, hidden, known }) => [name, otherwise, hidden.toFixed(2), known.toFixed(2)]),
    ),
  );
  printTitled(
    'Rank Hit',
    ['Data', 'Visitors', 'Pairs', ...heads],
    runs.flatMap(({ name, chosen, random }) => {
      const gains = chosen.map((results, visitor) =>
        results.map((result, k) => ({ ...result, right: result.right - random[visitor][k].right })),
      );
      return Object.entries({
        random: (count) => rankHit(random, count).ratio.toFixed(4),
        chosen: (count) => rankHit(chosen, count).ratio.toFixed(4),
        gain: (count) => withMargin(rankHit(gains, count), 3),
      }).map(([label, cell]) => [name, chosen.length, label, ...stops.map(cell)]);
    }),
  );
  const cuts = [
    ...stops.slice(1).map((count) => [`After ${count}`, after(count)]),
    [`Stated ${convincing} or more`, ({ chance }) => chance >= convincing],
  ];
  printTitled(
    'The chance',
    ['Data', 'Cases', 'Decided', 'Stated', 'Came true'],
    runs.flatMap(({ name, chosen }) =>
      cuts.map(([label, keep]) => {
        const [stated, won] = [({ chance }) => chance, ({ gain }) => gain > 0].map((top) =>
          ratioOf(chosen, (result) => isDecided(result) && keep(result), top),
        );
        return [name, label, won.count, stated.ratio.toFixed(3), withMargin(won, 3)];
      }),
    ),
  );
  printTitled(
    `The chance as the page shows it, with lists from all the well-known items: median, and share at or above ${convincing}`,
    ['Data', ...heads.slice(1)],
    runs.map(({ name, chosen }) => [
      name,
      ...stops.slice(1).map((count) => {
        const shown = chosen.flat().flatMap((result) => (result.answers === count ? result.onPage : []));
        return `${median(shown).toFixed(2)}, ${Math.round(100 * mean(shown, (chance) => +(chance >= convincing)))} %`;
      }),
    ]),
  );
}
