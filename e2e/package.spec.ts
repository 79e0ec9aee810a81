import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { riskPlot } from './support/controls';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { expect, goTo, test } from './support/page';

let folder, tarball;
const run = (command, ...args) =>
  execFileSync(command, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
const write = (name, text) => writeFileSync(join(folder, name), text);

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'tangency-'));
  // A copy without the prepare script is packed, as building again would pull the site from under the other tests.
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const path of manifest.files) cpSync(path, join(folder, 'source', path), { recursive: true });
  write('source/package.json', JSON.stringify({ ...manifest, scripts: {} }));
  tarball = `./${run('npm', 'pack', './source').trim()}`;
  rmSync(join(folder, 'source'), { recursive: true });
  write('films.csv', csvFile('', [['user', 'item', 'rating'], ...inventedRatings]).bytes);
});
test.afterAll(() => rmSync(folder, { recursive: true }));

test('in an empty project, a TypeScript script type-checks, prints nothing more, ends, and gives the command’s numbers', () => {
  write('package.json', '{}');
  run('npm', 'install', '--offline', tarball);
  write(
    'films.json',
    JSON.stringify(inventedRatings.map(([user, item, rating]) => ({ user, item, rating }))),
  );
  write('lists.csv', csvFile('', [['user', 'item'], ...inventedRatings.map((row) => row.slice(0, 2))]).bytes);
  cpSync('e2e/support/script.mts', join(folder, 'script.mts'));
  run(resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'script.mts');
  const { status, stdout, stderr } = spawnSync(process.execPath, ['script.mjs'], {
    cwd: folder,
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([0, '']);
  const { evaluation, explanation, lists, ofRows, imported, others } = JSON.parse(stdout);

  const command = (...args) =>
    JSON.parse(run('node_modules/.bin/tangency', ...args, '--seed', '2', '--b', '0.3', '--json'));
  expect(evaluation).toEqual(command('evaluate', 'films.csv', '--risk', '2'));
  command('evaluate', 'films.csv', '--answer-only', '--recommendations', 'out.csv');
  expect(explanation).toEqual(command('case', 'films.csv', '--user', '7'));
  expect([Object.keys(lists[0]), ...lists.map(Object.values)].join('\n')).toBe(
    readFileSync(join(folder, 'out.csv'), 'utf8').trim(),
  );
  expect(ofRows).toEqual(evaluation.rows);
  expect(imported).toContain('Imported');
  expect(others).toEqual({
    verdict: evaluation.advice.verdict,
    stopped: 'Enough',
    refused: 'sed is not a setting.',
    progress: true,
    choice: 'Each list is written best first',
  });

  // The declared types are true of what comes out.
  write(
    'typed.mts',
    `import type { Evaluation, Explanation } from 'tangency';
    type Frozen<T> = unknown extends T ? T : { readonly [K in keyof T]: Frozen<T[K]> };
    const results = ${JSON.stringify([evaluation, explanation])} as const;
    results satisfies Frozen<[Evaluation, Explanation]>;`,
  );
  run(resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--noEmit', 'typed.mts');
});

test('installed from its tarball outside the checkout, the command writes the report and serves the app', async ({
  page,
}) => {
  run('npm', 'install', '--global', '--offline', '--prefix', folder, tarball);
  const command = join(folder, 'bin/tangency');
  for (const [report, whole] of [
    ['report.pdf', /^%PDF.*\/FontFile2.*%%EOF/s],
    ['report.html', /<title>films: .*@font-face.*<h1.*<\/html>/s],
  ] as const) {
    expect(run(command, 'evaluate', 'films.csv', '--report', report)).toMatch(/^Auto +0\.\d{4}/m);
    expect(readFileSync(join(folder, report), 'latin1')).toMatch(whole);
  }
  const server = spawn(command, ['films.csv', '--port', '0', '--no-open'], { cwd: folder });
  try {
    await page.goto(String((await once(server.stdout, 'data'))[0]).trim());
    await expect(page.locator('.shell_datasetName')).toHaveText('films');
    await goTo(page, 'Explore');
    await expect(riskPlot(page)).toBeVisible();
  } finally {
    server.kill();
  }
});
