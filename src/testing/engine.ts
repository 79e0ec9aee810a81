import { setMaxListeners } from 'node:events';
import { csvParse } from 'd3';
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

/** Leaves b to the data. */
export const automatic = { b: null, rule: 'Quad' };

export const reportOf = async (engine, section, study, choice = automatic) =>
  section.write(study, await engine.get(section.numbers(study, choice)));

/** A report's blocks as plain values. */
export const contentsOf = ({ blocks }) =>
  blocks.map((block) => block.text ?? block.table?.(true) ?? block.data?.() ?? block.note);

/** The lines of a CSV download. */
export const linesOf = async ({ make }, engine) => csvParse([...(await make(engine))].join(''));
