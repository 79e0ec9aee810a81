import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { median, sum, transpose } from 'd3';
import { build } from 'vite';
import { checkouts, versus } from '../checkouts.js';
import { startPeers } from '../kernels/peers.js';
import { sparseLog, withFolder } from '../synthetic.js';

/** A row is timed this often, or until it has taken this many milliseconds. */
const [rounds, patience] = [5, 8000];

const bpr = { model: 'bpr', settings: { factors: 64, rate: 0.04, regularisation: 0.02, epochs: 10 } };
const ease = { model: 'ease', settings: { regularisation: 300, maxItems: 4000 } };
const knn = { model: 'itemKnn', settings: { neighbours: 200, shrink: 10 } };
const ials = (factors) => ({
  model: 'ials',
  settings: { factors, regularisation: 30, confidence: 3, iterations: 10 },
});
const regularisations = [100, 300, 1000, 3000];

/** A `job` is in ../kernels/jobs.js. A peer is a name, a job in ../kernels/peers.py, and more for that job. */
const onMovieLens = [
  {
    name: 'EASE fit',
    job: 'fit',
    ...ease,
    against: [
      ['LAPACK', 'ease'],
      ['LAPACK, given XᵀX', 'ease', { gram: false }],
    ],
  },
  {
    name: 'EASE, four λ',
    job: 'grid',
    ...ease,
    regularisations,
    against: [['LAPACK', 'ease', { regularisations }]],
  },
  ...[32, 64, 128].map((factors) => ({
    name: `iALS, ${factors} factors`,
    job: 'fit',
    ...ials(factors),
    against: [['implicit', 'ials']],
  })),
  { name: 'BPR, ten epochs', job: 'fit', ...bpr, against: [['cornac', 'bpr']] },
  { name: 'iALS, top 10', job: 'top', ...ials(64), depth: 10, against: [['implicit', 'top', { depth: 10 }]] },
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
  await build({
    configFile: fileURLToPath(new URL('../kernels/vite.config.js', import.meta.url)),
    mode: checkout,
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
  const against = (peers && row.against) ?? [];
  const works = sides.map(({ jobs, slice }) => jobs[row.job](slice, row));
  const times = [];
  while (times.length < rounds && sum(times.flat()) < patience) {
    const round = works.map(processorTime);
    for (const [, job, more] of against)
      round.push(await peers.ask(job, { settings: row.settings, ...more }));
    times.push(round);
  }
  const medians = transpose(times).map((side) => median(side));
  const [ours, base] = medians.splice(0, works.length);
  const theirs = against.map(([name], k) => `${name}: ${versus(ours, medians[k], 'ms')}`);
  console.log(`| ${row.name} | ${ours.toFixed(0)} ms | ${versus(ours, base, 'ms')} | ${theirs.join('; ')} |`);
}

async function table(title, path, rows, bundles, peers) {
  const sides = await Promise.all(bundles.map(async (jobs) => ({ jobs, slice: await jobs.load(path) })));
  const { offsets, item, items } = sides[0].slice.likes;
  await peers?.ask('load', { offsets: [...offsets], item: [...item], items });
  console.log(`\n| ${title} | Time | Base | Peer |\n| --- | --: | --: | --- |`);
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
