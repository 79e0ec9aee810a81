import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { riskPlot } from './support/controls';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { expect, goTo, test } from './support/page';

test('installed from its tarball outside the checkout, the command writes the report and serves the app', async ({
  page,
}) => {
  const folder = mkdtempSync(join(tmpdir(), 'tangency-'));
  const run = (command, ...args) =>
    execFileSync(command, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  // A copy without the prepare script is packed, as building again would pull the site from under the other tests.
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
  cpSync('dist', join(folder, 'source/dist'), { recursive: true });
  writeFileSync(join(folder, 'source/package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const tarball = run('npm', 'pack', './source').trim();
  rmSync(join(folder, 'source'), { recursive: true });
  run('npm', 'install', '--global', '--offline', '--prefix', folder, `./${tarball}`);

  const command = join(folder, 'bin/tangency');
  writeFileSync(
    join(folder, 'films.csv'),
    csvFile('', [['user', 'item', 'rating'], ...inventedRatings]).bytes,
  );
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
    rmSync(folder, { recursive: true });
  }
});
