import { expect, test } from 'vitest';
import { applySettings, correctSettings, defaultSettings } from './settings';
import { readSettingsFile } from './settingsFile';

test.each([
  [{ b: 0 }, 'b must be a number from 1e-9 to 1000000000, not 0'],
  [{ n: 2.5 }, 'n must be a whole number'],
  [{ bpr: { factors: 1e9 } }, 'bpr.factors must be a number from 1 to 512'],
  [{ bpr: { epoch: 3 } }, 'bpr.epoch is not a setting'],
  [{ bpr: 3 }, 'bpr must be a group of settings'],
  [{ model: 'constructor' }, 'model must be one of'],
  [[], 'settings must be an object'],
])('%j is refused by name', (patch, message) => {
  expect(() => applySettings(defaultSettings, patch)).toThrow(message);
});

test('a correction drops the bad values and keeps their neighbours', () => {
  const { settings, corrections } = correctSettings(defaultSettings, {
    b: 'abc',
    n: 7,
    bpr: { factors: -1, epochs: 3 },
  });
  expect(settings).toEqual({ ...defaultSettings, n: 7, bpr: { ...defaultSettings.bpr, epochs: 3 } });
  expect(corrections.map(({ setting }) => setting)).toEqual(['b', 'bpr.factors']);
});

test.each([
  [
    { preset: 'advice', b: 0.2, model: 'ease' },
    { preset: 'advice', b: 0.2, model: 'ease' },
  ],
  [
    { preset: 'none', b: 1, model: 'ease' },
    { preset: 'advice', b: null, model: null },
  ],
  [
    { estimator: 'light', b: 1 },
    { estimator: 'learned', b: null },
  ],
])('a settings file with no format, %j, is read in the format whose words it has', (typed, read) => {
  expect(readSettingsFile(JSON.stringify(typed), 'mine.json').settings).toMatchObject(read);
});
