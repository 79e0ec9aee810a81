import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { csvParse, deviation, mean } from 'd3';
import { noRealData, realData } from '../src/testing/realData';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { tangency } from './support/page';

function fileOf(name, text) {
  const path = test.info().outputPath(name);
  writeFileSync(path, text);
  return path;
}

const films = (rows = inventedRatings) =>
  fileOf('films.csv', csvFile('', [['user', 'item', 'rating'], ...rows]).bytes);

test('evaluate prints the four models, Blend and Auto, whatever the workers and the order of the rows', () => {
  const result = tangency('evaluate', films(), '--adaptive', '--workers', '1');
  expect(result.rows.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['BPR', 'EASE', 'iALS', 'ItemKNN', 'Blend', 'Auto', 'Greedy-EASE', 'Opt-Lin-A']),
  );
  expect(tangency('evaluate', films(inventedRatings.toReversed()), '--adaptive', '--workers', '4')).toEqual(
    result,
  );
});

test('flags beat the settings file, which beats the preset', () => {
  const file = fileOf('settings.json', JSON.stringify({ preset: 'zhang', n: 3, b: 2 }));
  const { settings, personalized, version } = tangency(
    'case',
    films(),
    '--user',
    '7',
    '--settings',
    file,
    '--b',
    '9',
  );
  expect(settings).toMatchObject({ b: 9, n: 3, bpr: { epochs: 10 }, liked: 4, longOnly: false });
  expect([personalized.items.length, version]).toEqual([3, expect.stringMatching(/^\d+\.\d+/)]);
});

test('a refusal is one line on standard error and a failing status', () => {
  const data = films();
  for (const [args, message] of [
    [['case', data, '--user', '999'], 'No such user'],
    [['case', data, '--user', '1', '--b', '0'], 'b must be a number'],
    [['evaluate', data, '--fold', 'u1'], 'has no fold “u1”'],
    [['evaluate', data, '--settings', fileOf('bad.json', '{')], 'bad.json'],
    [['evaluate', data, '--preset', 'zhang', '--per-user', `${data}/scores.csv`], 'scores.csv'],
    [['evaluate', 'missing.csv'], 'missing.csv'],
  ]) {
    const { status, stdout, stderr } = spawnSync(process.execPath, ['dist/cli/main.js', args].flat(), {
      encoding: 'utf8',
      env: {},
    });
    expect([status, stdout, stderr.trim().split('\n')]).toEqual([1, '', [expect.stringContaining(message)]]);
  }
});

const command = (...args) => spawnSync(process.execPath, ['dist/cli/main.js', ...args], { encoding: 'utf8' });

test('compare gives the means of the single runs, and a dataset that fails loses nothing of the others', () => {
  const [csv, latex] = ['all.csv', 'all.tex'].map((name) => test.info().outputPath(name));
  const odd = fileOf('a_b & 50%.csv', readFileSync(films(inventedRatings.slice(100))));
  const flags = ['--answer-only', '--risk', '5'];
  writeFileSync(csv, 'earlier');
  const { status, stdout, stderr } = command(
    'compare',
    films(),
    'missing.csv',
    odd,
    '--seeds',
    '2',
    '--csv',
    csv,
    '--latex',
    latex,
    ...flags,
  );
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/seed 2 \(2 of 2\)[^]*missing.csv is left out/),
  ]);
  expect(stdout).toMatch(
    /^films .*\d\/2[^]*a seed moves the split[^]*missing.csv failed[^]*Made by Tangency \d/m,
  );
  expect(readFileSync(latex, 'utf8')).toMatch(/toprule[^]*^a\\_b \\& 50\\% & [^]*-\{\}-seeds 2/m);

  const line = csvParse(readFileSync(csv, 'utf8')).find(
    ({ Dataset, Policy }) => Dataset === 'a_b & 50%' && Policy === 'Blend',
  );
  const settings = fileOf('remake.json', line.Settings);
  const runs = ['1', '2'].map((seed) =>
    tangency('evaluate', odd, '--settings', settings, '--seed', seed, ...flags),
  );
  const blend = ({ rows }) => rows.find(({ name }) => name === 'Blend');
  const scores = runs.map((run) => blend(run).measures['NDCG@5']);
  expect([line['NDCG@5'], line['NDCG@5 SD'], line.GeoRisk].map(Number)).toEqual([
    mean(scores),
    deviation(scores),
    mean(runs, ({ risk }) => blend(risk).GeoRisk),
  ]);
});

test('evaluate fits a screen of 120 by 50, and prints the rest on request', () => {
  test.skip(noRealData, 'TANGENCY_DATA is not set');
  const printed = (...flags) => command('evaluate', realData('ml-100k.zip'), ...flags).stdout;
  const usual = printed('--no-tune');
  expect(usual).toMatch(/^Personalizing pays[^]*^Who gains\?[^]*^EASE /m);
  expect(usual.match(/.{1,120}|^$/gm).length).toBeLessThanOrEqual(50);
  const asked = printed('--answer-only', '--split', 'random', '--show', 'gains', 'basis');
  expect(asked).toMatch(/^Personalizing pays[^]*^gender “F”[^]*^How it was judged/m);
  expect(asked).not.toMatch(/^EASE /m);
});

test('Spark’s model scores on fold u1 as NumPy scored it', () => {
  test.skip(noRealData, 'TANGENCY_DATA is not set');
  const { rows } = tangency(
    'evaluate',
    realData('ml-100k.zip'),
    '--preset',
    'zhang',
    '--model',
    realData('spark/als-model'),
  );
  const { measures } = rows.find(({ name }) => name === 'Imported');
  expect([measures['P@3'], measures['P@5']].map((value) => value.toFixed(4))).toEqual(['0.4920', '0.4553']);
});

test('recommendations hold nothing that a user has rated, and as scored they give Auto’s row', () => {
  const path = test.info().outputPath('lists.csv');
  const stars = new Map(inventedRatings.map(([user, item, rating]) => [`${user} ${item}`, rating]));
  function ratedAmong(...flags) {
    const result = tangency('evaluate', films(), '--recommendations', path, ...flags);
    const rows = readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(','));
    expect(rows).toHaveLength(40 * 5);
    return { ...result, rated: rows.map(([user, , item]) => stars.get(`${user} ${item}`)).filter(Boolean) };
  }
  expect(ratedAmong().rated).toEqual([]);
  const { rated, rows, users } = ratedAmong('--as-scored', '--b', '0.3');
  const hits = rated.filter((rating) => rating >= 4).length;
  expect(hits).toBeGreaterThan(0);
  expect(hits / (5 * users)).toBeCloseTo(rows.find(({ name }) => name === 'Auto').measures['P@5'], 12);
});
