import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from 'd3';
import { build, preview } from 'vite';
import { startPeers } from '../kernels/peers.js';

const rounds = 5;

const training = { factors: 64, epochs: 10 };
const speedUp = (kernel, baseline) => `${(baseline / kernel).toFixed(1)}× as fast`;
const share = (kernel, baseline) => `${(kernel / baseline).toFixed(2)} of its time`;

/** Jobs are in ../kernels/jobs.js, and those named by `peer` in ../kernels/peers.py. */
const comparisons = [
  { name: 'BPR epoch', job: 'bpr', settings: training, target: 5 },
  { name: 'ALS iteration, 64 factors', job: 'als', settings: { factors: 64 }, target: 15 },
  { name: 'ALS iteration, 10 factors', job: 'als', settings: { factors: 10 } },
  { name: 'Top 10 for all users', job: 'top', settings: { factors: 64, depth: 10 }, target: 10 },
  { name: 'Top 100 for all users', job: 'top', settings: { factors: 64, depth: 100 } },
  { name: 'Inverse', job: 'inverse', settings: { regularisation: 300 }, target: 15 },
  { name: 'BPR epoch', job: 'bpr', settings: training, peer: 'Surprise SVD', target: 0.8 },
  { name: 'EASE fit', job: 'ease', settings: { regularisation: 300 }, peer: 'NumPy', target: 0.6 },
];

async function serveJobs() {
  const outDir = mkdtempSync(join(tmpdir(), 'tangency-bench-'));
  const config = {
    root: fileURLToPath(new URL('../kernels', import.meta.url)),
    logLevel: 'error',
    build: { outDir },
  };
  await build(config);
  const server = await preview(config);
  return {
    url: server.resolvedUrls.local[0],
    close: () => server.close().then(() => rmSync(outDir, { recursive: true })),
  };
}

function describe({ name, peer, target }, times) {
  const kernel = median(times, (time) => time.kernel);
  const baseline = median(times, (time) => time.baseline);
  const met = peer ? kernel / baseline <= target : baseline / kernel >= target;
  const verdict = target ? `${peer ? `≤ ${target}` : `≥ ${target}×`}: ${met ? 'met' : 'missed'}` : '';
  const ratio = (peer ? share : speedUp)(kernel, baseline);
  return `| ${name} | ${kernel.toFixed(0)} ms | ${peer ?? 'Textbook'} | ${baseline.toFixed(0)} ms | ${ratio} | ${verdict} |`;
}

/** Each kernel and its baseline take turns, so that a busy moment slows both. */
export async function run({ browser, dataPath }) {
  const archive = dataPath('ml-1m.zip');
  const site = await serveJobs();
  const page = await browser.newPage();
  let peers;
  try {
    await page.goto(site.url);
    await page.setInputFiles('input', archive);
    peers = await startPeers(await page.evaluate(() => globalThis.load()));
    console.log(peers?.versions ?? 'No peers: TANGENCY_PYTHON is not set.');
    console.log(
      '\n| Work | Kernel | Baseline | Its time | Ratio | Target |\n| --- | --: | --- | --: | --- | --- |',
    );

    for (const comparison of comparisons.filter(({ peer }) => peers || !peer)) {
      const { job, settings, peer } = comparison;
      const inPage = (side) => page.evaluate((call) => globalThis.time(...call), [job, side, settings]);
      const times = [];
      while (times.length < rounds) {
        times.push({
          kernel: await inPage('kernel'),
          baseline: await (peer ? peers.time(job, settings) : inPage('textbook')),
        });
      }
      console.log(describe(comparison, times));
    }
  } finally {
    peers?.close();
    await page.close();
    await site.close();
  }
}
