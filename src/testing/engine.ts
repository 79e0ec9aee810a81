import { jobs } from '../engine/jobs';
import { Engine } from '../engine/runtime/engine';
import { applySettings, presetSettings } from '../engine/settings';

/** An engine that runs its jobs in this thread. */
export const inlineEngine = () => new Engine(async (name, input, progress) => jobs[name](input, progress));

export const studyOf = (dataset, patch = {}, imports = []) => ({
  dataset,
  imports,
  settings: applySettings(presetSettings(patch.preset ?? 'none', dataset), patch),
});
