// `npm run bench -- [SUITE…]` runs the named files of ./suites, or all of them. See docs/benchmarks.md.

import { existsSync, readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, resolve } from 'node:path';
import { chromium } from '@playwright/test';
import { chromiumPath } from '../tooling/browsers.js';

function stop(message) {
  console.error(message);
  process.exit(1);
}

function dataPath(name) {
  const folder = process.env.TANGENCY_DATA ?? stop(`Set TANGENCY_DATA to a folder that holds ${name}.`);
  const path = resolve(folder, name);
  return existsSync(path) ? path : stop(`TANGENCY_DATA has no ${name} (looked for ${path}).`);
}

const known = readdirSync(new URL('suites', import.meta.url)).map((file) => basename(file, '.js'));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
for (const name of chosen)
  if (!known.includes(name)) stop(`No suite "${name}". Suites: ${known.join(', ')}.`);

const browser = await chromium.launch({ executablePath: chromiumPath });
try {
  console.log(`${cpus()[0].model}, ${cpus().length} cores; Chromium ${browser.version()}`);
  for (const name of chosen) {
    console.log(`\n## ${name}\n`);
    const { run } = await import(`./suites/${name}.js`);
    await run({ browser, dataPath });
  }
} finally {
  await browser.close();
}
