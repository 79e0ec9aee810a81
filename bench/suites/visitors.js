import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { deviation, mean, median, sum } from 'd3';
import { build, runnerImport } from 'vite';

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

function printTable(title, columns, rows) {
  console.log(`${title}\n`);
  for (const row of [columns, columns.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
  console.log();
}

const rankHit = (results) => sum(results, ({ right }) => right) / sum(results, ({ total }) => total);

/** The 95 % margin of a ratio of sums over visitors, by the delta method. */
function margin(tops, bottoms) {
  const ratio = sum(tops) / sum(bottoms);
  return (
    (1.96 * deviation(tops, (top, k) => top - ratio * bottoms[k]) * Math.sqrt(tops.length)) / sum(bottoms)
  );
}

/** Lists whose ratings add up to the same cannot tell which is better. */
const isDecided = ({ gain }) => Math.abs(gain) > 1e-4;

/** How often the visitors' results that pass `keep` came true. A visitor may count at several stops. */
function cameTrue(visits, keep) {
  const kept = visits.map((results) =>
    results.filter((result, stop) => isDecided(result) && keep(result, stop)),
  );
  const [wins, counts] = [kept.map((own) => sum(own, ({ gain }) => gain > 0)), kept.map((own) => own.length)];
  const won = sum(counts)
    ? `${(sum(wins) / sum(counts)).toFixed(2)} ± ${margin(wins, counts).toFixed(2)}`
    : '–';
  return { results: kept.flat(), won };
}

/** Simulated visitors in Try it: what chosen questions gain, and how often the stated chance comes true. */
export async function run({ dataPath }) {
  const { simulate, stops, whims, whim, convincing } = await loadSimulation();
  const runs = [];
  for (const [name, file] of Object.entries(datasets))
    runs.push({ name, ...(await simulate(dataPath(file))) });
  const at = (visits, stop) => visits.map((results) => results[stop]);
  const claimed = (results, tau) =>
    mean(results, ({ chances }) => chances[whims.indexOf(tau)])?.toFixed(2) ?? '–';
  const after = stops.map((count) => `After ${count}`);

  printTable(
    'Of a genre lover’s five after 15 answers, how many are of the genre',
    ['Data', 'Between other pairs', 'Genres hidden from the model', 'Genres known'],
    runs.flatMap(({ name, lovers = [] }) =>
      lovers.map(({ otherwise, hidden, known }) => [name, otherwise, hidden.toFixed(2), known.toFixed(2)]),
    ),
  );
  printTable(
    'Rank Hit',
    ['Data', 'Visitors', 'Pairs', ...after],
    runs.flatMap(({ name, chosen, random }) => {
      const row = (label, cell) => [
        name,
        chosen.length,
        label,
        ...stops.map((_, stop) => cell(at(chosen, stop), at(random, stop))),
      ];
      const gain = (ours, theirs) => {
        const changes = ours.map(({ right }, k) => right - theirs[k].right);
        const totals = ours.map(({ total }) => total);
        return `${(rankHit(ours) - rankHit(theirs)).toFixed(3)} ± ${margin(changes, totals).toFixed(3)}`;
      };
      return [
        row('random', (_, theirs) => rankHit(theirs).toFixed(3)),
        row('chosen', (ours) => rankHit(ours).toFixed(3)),
        row('gain', gain),
      ];
    }),
  );
  const cuts = [
    ...stops.slice(1).map((count) => [`After ${count}`, (_, stop) => stops[stop] === count]),
    [`Stated ${convincing} or more`, ({ chances }) => chances[whims.indexOf(whim)] >= convincing],
  ];
  printTable(
    'The chance, on the reported visitors',
    ['Data', 'Cases', 'Decided', 'Stated', 'Came true', 'With τ = 0'],
    runs.flatMap(({ name, chosen }) =>
      cuts.map(([label, keep]) => {
        const { results, won } = cameTrue(chosen, keep);
        return [name, label, results.length, claimed(results, whim), won, claimed(results, 0)];
      }),
    ),
  );
  printTable(
    `The chance as the page shows it, with lists from all the well-known items: median, and share at or above ${convincing}`,
    ['Data', ...after.slice(1)],
    runs.map(({ name, chosen }) => [
      name,
      ...stops.slice(1).map((_, k) => {
        const results = at(chosen, k + 1);
        return `${median(results, ({ onPage }) => onPage).toFixed(2)}, ${Math.round(100 * mean(results, ({ onPage }) => +(onPage >= convincing)))} %`;
      }),
    ]),
  );
}
