import { Command } from 'commander';
import { expect, test, vi } from 'vitest';
import { withStudyOptions } from '../../cli/studyOptions';
import { buildDataset } from '../../io/read/building/buildDataset';
import { modelsSection } from '../../reports/models';
import { tuningSection } from '../../reports/tuning';
import { contentsOf, inlineEngine, reportOf, studyOf } from '../../testing/engine';
import { quickModels, tinyLog } from '../../testing/tinyLog';
import { parameterGroups } from '../settings/settingsSchema';
import { listChoices } from './listIds';

// The new file, and the one line.
vi.mock('../../core/models/models', async (original) => {
  const { topByScore } = await import('../../core/models/candidates');
  const toy = {
    label: 'Toy',
    description: 'Counts the items off.',
    personal: true,
    accepts: ['ratings'],
    parameters: { stride: { label: 'Stride', default: 2, range: [1, 9], whole: true, grid: [3, 5] } },
    fit: ({ ratings }, { stride }) => Array.from({ length: ratings.items }, (_, item) => item % stride),
    topK: topByScore,
  };
  return { models: { ...(await original()).models, toy } };
});

const dataset = buildDataset(tinyLog(), { name: 'log' });
const study = studyOf(dataset, quickModels);
const engine = inlineEngine();

test('a new model appears in the settings and in the help', () => {
  expect(listChoices(study)).toContain('toy');
  expect(parameterGroups.toy.parameters.stride.label).toBe('Stride');
  expect(() => studyOf(dataset, { toy: { stride: 10 } })).toThrow('toy.stride must be a number from 1 to 9');
  expect(withStudyOptions(new Command()).helpInformation()).toMatch(/\btoy\b/);
});

test.each([
  ['the table of models', modelsSection],
  ['the tuning', tuningSection],
])('and in %s', async (_, section) => {
  const contents = contentsOf(await reportOf(engine, section, study));
  expect(contents.flatMap((block) => block?.rows?.map(([name]) => name))).toContain('Toy');
});
