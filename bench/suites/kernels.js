import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { median } from 'd3';
import { build, runnerImport } from 'vite';
import { checkouts, versus } from '../checkouts.js';
import { startPeers } from '../kernels/peers.js';
import { sparseLog, withFolder } from '../synthetic.js';

const rounds = 3;

const bpr = { model: 'bpr', settings: { factors: 64, rate: 0.04, regularisation: 0.02, epochs: 10 } };
const ease = { model: 'ease', settings: { regularisation: 300, maxItems: 4000 } };
const knn = { model: 'itemKnn', settings: { neighbours: 200, shrink: 10 } };
const ials = (factors) => ({
  model: 'ials',
  settings: { factors, regularisation: 30, confidence: 3, iterations: 10 },
});
const regularisations = [100, 300, 1000, 3000];

/** A `job` is in ../kernels/jobs.js. A `peer` is a library's name, its job in ../kernels/peers.py, and more for that. */
const onMovieLens = [
  { name: 'EASE fit', job: 'fit', ...ease, peer: ['LAPACK', 'ease'] },
  { name: 'EASE fit', job: 'fit', ...ease, peer: ['LAPACK, given XᵀX', 'ease', { gram: false }] },
  {
    name: 'EASE, four λ',
    job: 'grid',
    ...ease,
    regularisations,
    peer: ['LAPACK', 'ease', { regularisations }],
  },
  ...[32, 64, 128].map((factors) => ({
    name: `iALS, ${factors} factors`,
    job: 'fit',
    ...ials(factors),
    peer: ['implicit', 'ials'],
  })),
  { name: 'BPR, ten epochs', job: 'fit', ...bpr, peer: ['cornac', 'bpr'] },
  { name: 'iALS, top 10', job: 'top', ...ials(64), depth: 10, peer: ['implicit', 'top', { depth: 10 }] },
  { name: 'EASE, top 100', job: 'top', ...ease, depth: 100 },
  { name: 'ItemKNN, top 100', job: 'top', ...knn, depth: 100 },
];

const onSparseLog = [
  { name: 'EASE fit', job: 'fit', ...ease },
  { name: 'ItemKNN fit', job: 'fit', ...knn },
  { name: 'EASE, top 30', job: 'top', ...ease, depth: 30 },
  { name: 'ItemKNN, top 30', job: 'top', ...knn, depth: 30 },
  { name: 'iALS, top 30', job: 'top', ...ials(32), depth: 30 },
  { name: 'BPR, top 30', job: 'top', ...bpr, settings: { ...bpr.settings, epochs: 100 }, depth: 30 },
];

async function bundleJobs(checkout, outDir) {
  const { module } = await runnerImport(join(checkout, 'tooling/assemblyScript.ts'));
  await build({
    configFile: false,
    logLevel: 'error',
    plugins: [module.assemblyScript()],
    resolve: { alias: { tangency: join(checkout, 'src') } },
    ssr: { noExternal: true },
    build: {
      ssr: fileURLToPath(new URL('../kernels/jobs.js', import.meta.url)),
      outDir,
      copyPublicDir: false,
      rolldownOptions: { output: { entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs' } },
    },
  });
  return import(pathToFileURL(join(outDir, 'jobs.mjs')));
}

function processorTime(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** The sides take turns, so that a busy moment slows them all. */
async function compare(row, sides, peers) {
  const [peer, peerJob, more] = (peers && row.peer) ?? [];
  const works = sides.map(({ jobs, slice }) => jobs[row.job](slice, row));
  const times = [];
  while (times.length < rounds) {
    const [ours, base] = works.map(processorTime);
    times.push({ ours, base, peer: peer && (await peers.ask(peerJob, { settings: row.settings, ...more })) });
  }
  const [ours, base, theirs] = ['ours', 'base', 'peer'].map((side) => median(times, (time) => time[side]));
  const cells = [
    row.name,
    `${ours.toFixed(0)} ms`,
    versus(ours, base, 'ms'),
    peer ?? '',
    versus(ours, theirs, 'ms'),
  ];
  console.log(`| ${cells.join(' | ')} |`);
}

async function table(title, path, rows, bundles, peers) {
  const sides = await Promise.all(bundles.map(async (jobs) => ({ jobs, slice: await jobs.load(path) })));
  const { offsets, item, items } = sides[0].slice.likes;
  await peers?.ask('load', { offsets: [...offsets], item: [...item], items });
  console.log(`\n| ${title} | Time | Base | Peer | Its time |\n| --- | --: | --: | --- | --: |`);
  for (const row of rows) await compare(row, sides, peers);
  return sides[0];
}

/** Processor time on one thread, beside the base's and the peers'. */
export const run = ({ dataPath }) =>
  withFolder(async (folder) => {
    const bundles = [];
    for (const checkout of checkouts)
      bundles.push(await bundleJobs(checkout, join(folder, `${bundles.length}`)));
    const peers = await startPeers();
    try {
      console.log(`Node ${process.version}. ${peers?.versions ?? 'No peers: TANGENCY_PYTHON is not set.'}`);
      const { jobs, slice } = await table('ML-1M', dataPath('ml-1m.zip'), onMovieLens, bundles, peers);
      for (const work of peers ? [ials(64), ials(128)] : []) {
        const { size, user, item } = jobs.fit(slice, work)();
        const ratio = await peers.ask('loss_ratio', {
          settings: work.settings,
          user: [...user],
          item: [...item],
        });
        console.log(`\nWith ${size} factors, iALS ends at ${ratio.toFixed(4)} of implicit's loss.`);
      }
    } finally {
      peers?.close();
    }
    await table('Sparse log', sparseLog(folder), onSparseLog, bundles);
  });
