import { spawnSync } from 'node:child_process';
import {
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { csvFile, inventedRatings } from './support/inventedRatings';

test.skip(process.platform !== 'linux', 'These use a shell’s limits, links and /dev/full');

const main = resolve('dist/cli/main.js');
const ratings = csvFile('', inventedRatings).bytes;
const at = (name = '') => test.info().outputPath(name);
const text = (name) => readFileSync(at(name), 'utf8');
const quick = 'evaluate --preset zhang --workers 1';

test.beforeEach(() => writeFileSync(at('in.csv'), ratings));

/** Runs a command line, in which `tangency` is the built command. */
const shell = (line) =>
  spawnSync('sh', ['-c', `tangency() { "${process.execPath}" "${main}" "$@"; }; ${line}`], {
    cwd: at(),
    encoding: 'utf8',
    // Node warns on standard error about some mixtures of colour variables.
    env: { PATH: process.env.PATH },
  });

function expectRefusal(line, message) {
  const { status, stdout, stderr } = shell(line);
  expect([status, stdout, stderr.trim().split('\n').at(-1)], line).toEqual([
    1,
    '',
    expect.stringContaining(message),
  ]);
}

test('an input is never written, by any path or link, nor are two outputs given one path', () => {
  mkdirSync(at('data'));
  writeFileSync(at('data/ratings.csv'), ratings);
  writeFileSync(at('settings.json'), '{}');
  writeFileSync(at('top.csv'), 'user,item,rank\n1,1,1');
  symlinkSync('in.csv', at('soft.svg'));
  symlinkSync('new.csv', at('dangling.csv'));
  linkSync(at('in.csv'), at('hard.csv'));
  for (const line of [
    'evaluate in.csv --recommendations in.csv',
    'evaluate in.csv --per-user data/../hard.csv',
    'case in.csv --user 1 --figure soft.svg',
    'evaluate data --per-user data/ratings.csv',
    'evaluate in.csv --test data/ratings.csv --per-user data/ratings.csv',
    'evaluate in.csv --settings settings.json --per-user settings.json',
    'evaluate in.csv --model Mine=top.csv --recommendations top.csv',
  ])
    expectRefusal(`tangency ${line}`, 'is an input');
  expectRefusal('tangency evaluate in.csv --per-user new.csv --recommendations dangling.csv', 'Two outputs');
  expect([text('in.csv'), text('data/ratings.csv'), existsSync(at('new.csv'))]).toEqual([
    ratings,
    ratings,
    false,
  ]);

  expect(shell(`tangency ${quick} in.csv --per-user dangling.csv`).status).toBe(0);
  expect([lstatSync(at('dangling.csv')).isSymbolicLink(), text('new.csv')]).toEqual([
    true,
    expect.stringMatching(/^user,/i),
  ]);
});

test('what cannot be written is said plainly, before the work where it can be known', () => {
  // The data would be refused too, if it were read first.
  writeFileSync(at('empty.csv'), '');
  expectRefusal('tangency evaluate empty.csv --per-user none/scores.csv', 'there is no folder none');
  expectRefusal('tangency evaluate empty.csv --recommendations .', 'it is a folder');
  expectRefusal('tangency split empty.csv --out in.csv/slices', 'a part of the path is no folder');
  expectRefusal('tangency inspect in.csv > /dev/full', 'Cannot write the output: the disk is full');
  expect(shell('tangency inspect in.csv | true').stderr).not.toContain('Cannot write');
});

test('a write that fails leaves the earlier file, and no part of a new one', () => {
  writeFileSync(at('scores.csv'), 'earlier');
  const limited = "trap '' XFSZ; ulimit -f 1; tangency";
  expectRefusal(`${limited} ${quick} in.csv --per-user scores.csv`, 'Cannot write scores.csv');
  expectRefusal(`${limited} split in.csv --out .`, 'Cannot write train.csv');
  expect([text('scores.csv'), readdirSync(at())]).toEqual(['earlier', ['in.csv', 'scores.csv']]);
  expectRefusal(`${limited} ${quick} in.csv --json > out.json`, 'Cannot write the output');
});

test('an interrupted split leaves no file', () => {
  const rows = Array.from({ length: 50_000 }, (_, k) => [k % 4001, k % 997, 1 + (k % 5)]);
  writeFileSync(at('large.csv'), csvFile('', [['user', 'item', 'rating'], ...rows]).bytes);
  mkdirSync(at('slices'));
  // The command interrupts itself at its first file: from another process, the signal might come after its last.
  writeFileSync(
    at('interrupt.cjs'),
    `const watcher = require('fs').watch('slices', () => (watcher.close(), process.kill(process.pid, 'SIGINT'))).unref();`,
  );
  const args = ['--require', './interrupt.cjs', main, 'split', 'large.csv', '--out', 'slices'];
  const { signal } = spawnSync(process.execPath, args, { cwd: at() });
  expect([signal, readdirSync(at('slices'))]).toEqual(['SIGINT', []]);
});

test('a report that the PDF’s font cannot set fails alone', () => {
  writeFileSync(at('東京.csv'), ratings);
  const { status, stdout, stderr } = shell(
    'tangency evaluate 東京.csv --no-tune --report r.pdf --per-user u.csv',
  );
  expect([status, existsSync(at('r.pdf')), existsSync(at('u.csv'))]).toEqual([1, false, true]);
  expect(stderr).toContain('r.pdf is not written. The PDF’s font has no “東京”');
  expect(stdout).toContain('What to serve');
});
