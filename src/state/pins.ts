import * as v from 'valibot';
import type { Pin } from '../engine/casePanels';
import { correctSettings, defaultSettings } from '../engine/settings';
import { defineSection } from './section';
import { useView } from './view';

export const pinLimits = { pins: 4, title: 120, note: 500 };

const text = (length: number) => v.optional(v.pipe(v.string(), v.maxLength(length)));

const pin = v.pipe(
  v.object({
    user: v.string(),
    b: v.number(),
    n: v.number(),
    model: v.custom<Pin['model']>((id) => typeof id === 'string'),
    estimator: v.custom<Pin['estimator']>((name) => typeof name === 'string'),
    title: text(pinLimits.title),
    note: text(pinLimits.note),
  }),
  v.check(
    ({ b, n, model, estimator }) =>
      !correctSettings(defaultSettings, { b, n, model, estimator }).corrections.length,
  ),
);

const schema = v.object({
  /** The id of the dataset whose users are pinned. */
  data: v.string(),
  pins: v.pipe(v.array(pin), v.maxLength(pinLimits.pins)),
  attributes: v.boolean(),
  history: v.boolean(),
  lists: v.boolean(),
  heldOut: v.boolean(),
  sharedAxes: v.boolean(),
});

export type CaseStudy = v.InferOutput<typeof schema>;

const section = defineSection<CaseStudy>('cases', schema, {
  data: '',
  pins: [],
  attributes: true,
  history: true,
  lists: true,
  heldOut: true,
  sharedAxes: true,
});

export const useCaseStudy = section.use;

export const setCaseStudy = (change: Partial<CaseStudy>): void =>
  section.set({ ...change, data: useView.getState().data.id });

/** The case studies of datasets that were open earlier in this visit. */
const setAside = new Map<string, CaseStudy>();

// Pins leave with their dataset: elsewhere their ids name other people, and a link would give their notes away.
useView.subscribe((now, before) => {
  if (now.data.id === before.data.id) return;
  const { cases, ...others } = now.sections;
  const current = section.get();
  if (current.data === now.data.id) return;
  if (cases) setAside.set(current.data, current);
  const earlier = setAside.get(now.data.id);
  if (cases || earlier) useView.setState({ sections: earlier ? { ...others, cases: earlier } : others });
});
