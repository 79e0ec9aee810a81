import * as v from 'valibot';
import { create } from 'zustand';
import type { Dataset } from '../core/data/dataset';
import { replies } from '../core/pairwise/replies';
import { notify } from './session';

/** A visitor's answers on one dataset, oldest first, by item id. */
export const answersSchema = v.array(
  v.object({ first: v.string(), second: v.string(), reply: v.picklist(replies) }),
);

export type Answers = v.InferOutput<typeof answersSchema>;

type Keyed = Pick<Dataset, 'fingerprint'>;

/** The version is in the key, so that a page of another version can neither misread nor overwrite these. */
const formatVersion = 1;
const keyOf = ({ fingerprint }: Keyed) => `tangency-answers/${formatVersion}/${fingerprint}`;

const loaded = new Map<string, Answers>();
const useRevision = create(() => 0);
const announce = () => useRevision.setState((revision) => revision + 1);

function load(key: string): Answers {
  try {
    return v.parse(answersSchema, JSON.parse(localStorage.getItem(key) ?? '[]'));
  } catch {
    // Not during a render.
    queueMicrotask(() => notify('info', 'Earlier answers could not be read from the browser’s storage.'));
    return [];
  }
}

export function getAnswers(dataset: Keyed): Answers {
  const key = keyOf(dataset);
  if (!loaded.has(key)) loaded.set(key, load(key));
  return loaded.get(key)!;
}

export function setAnswers(dataset: Keyed, answers: Answers): void {
  const key = keyOf(dataset);
  loaded.set(key, answers);
  announce();
  try {
    if (answers.length) localStorage.setItem(key, JSON.stringify(answers));
    else localStorage.removeItem(key);
  } catch {
    notify(
      'info',
      'The browser’s storage is full or switched off, so a reload will forget your answers. Export them to keep them.',
    );
  }
}

export const useAnswers = (dataset: Keyed): Answers => useRevision(() => getAnswers(dataset));

// Answers given in another tab would otherwise be overwritten by the next one given here.
addEventListener('storage', ({ key }) => key && loaded.delete(key) && announce());
