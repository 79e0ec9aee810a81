import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { open } from '../api/open';
import { portraitOf } from '../core/data/portrait';
import { hitRule } from '../engine/data/timeline';
import { presetSettings } from '../engine/settings/settings';
import { palettes } from '../figures/parts/look';
import { read } from '../testing/files';
import { noRealData, realData } from '../testing/realData';
import { portraitFigures, portraitJson } from './portrait';

// Counted from the raw files with Python's sets and counters, in the order of the JSON's keys.
test.skipIf(noRealData).each([
  ['online-retail', [0.016777, 35, 0.397478, 0.166994, 0.312006, 0.355556, 0.009748, 0.159502]],
  ['movietweetings', [0.000575, 2, 0.73964, 0.16543, 0, 0.455556, 0.144827, 0.29711, 0.50542]],
  ['amazon-grocery', [0.000956, 5, 0.519624, 0.095396, 0, 0.955556, 0.127526, 0.274691]],
])('the portrait of %s equals an independent count', async (name, expected) => {
  const { dataset } = await open([realData(name)], { keep: ['returned'] });
  const numbers = Object.values(portraitJson(dataset)).filter((value) => value !== undefined);
  expect(numbers).toEqual(expected.map((value) => expect.closeTo(value, 5)));
});

test.each([
  ['user,item,rating\nu,a,5\nu,b,3\nv,a,1', ['histories', 'long-tail', 'accounts', 'values']],
  ['user,winner,loser\nu,a,b\nu,b,c\nv,a,c', ['histories', 'long-tail', 'accounts', 'values']],
  ['user,item,event\nu,a,view\nu,a,purchase\nv,a,view', ['kinds', 'histories', 'long-tail', 'accounts']],
])('data without times gets the parts that apply: %j', async (file, ids) => {
  const { dataset } = await read(file);
  const study = { dataset, imports: [], settings: presetSettings('advice', dataset) };
  const figures = portraitFigures(study, portraitOf(dataset, hitRule(study), 0));
  expect(figures.map(({ id }) => id)).toEqual(ids);
  const frame = { width: 300, height: 160, size: 12, palette: palettes.light };
  for (const { draw } of figures) expect(renderToStaticMarkup(draw(frame))).not.toMatch(/NaN|undefined/);
});
