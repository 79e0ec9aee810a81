import { setMaxListeners } from 'node:events';
import { findJob } from '../engine/jobs';
import { Engine } from '../engine/runtime/engine';
import { applySettings, presetSettings } from '../engine/settings/settings';

setMaxListeners(0);

/** An engine that runs its jobs in this thread. */
export const inlineEngine = () =>
  new Engine(async (name, input, progress) => (await findJob(name))(input, progress));

export const studyOf = (dataset, patch = {}, imports = []) => ({
  dataset,
  imports,
  settings: applySettings(presetSettings(patch.preset ?? 'advice', dataset), patch),
});
