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
const refused = new Set<string>();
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

function store(key: string, answers: Answers): void {
  loaded.set(key, answers);
  announce();
  try {
    if (answers.length) localStorage.setItem(key, JSON.stringify(answers));
    else localStorage.removeItem(key);
    refused.delete(key);
  } catch {
    refused.add(key);
    notify(
      'info',
      'The browser’s storage is full or switched off, so a reload will forget your answers. Export them to keep them.',
    );
  }
}

const words = ({ first, second, reply }: Answers[number]) => JSON.stringify([first, second, reply]);

function except(answers: Answers, others: Answers): Answers {
  const known = new Set(others.map(words));
  return answers.filter((answer) => !known.has(words(answer)));
}

/** The answers as storage has them now, which is ahead of this tab until another tab's event has arrived. */
const latest = (dataset: Keyed) => (refused.has(keyOf(dataset)) ? getAnswers(dataset) : load(keyOf(dataset)));

/** Replaces the answers that the page shows. Those that it has not seen stay: another tab's, and those on filtered items. */
export function setAnswers(dataset: Keyed & Pick<Dataset, 'itemIds'>, answers: Answers): void {
  const items = new Set(dataset.itemIds);
  const seen = getAnswers(dataset).filter(({ first, second }) => items.has(first) && items.has(second));
  store(keyOf(dataset), [...except(latest(dataset), [...seen, ...answers]), ...answers]);
}

/** Adds answers after those that are stored, so that they have the last word on a pair. Gives the number of others. */
export function addAnswers(dataset: Keyed, answers: Answers): number {
  const others = except(latest(dataset), answers);
  if (answers.length) store(keyOf(dataset), [...others, ...answers]);
  return others.length;
}

/** Deletes a dataset's answers, and gives them. */
export function takeAnswers(dataset: Keyed): Answers {
  const answers = latest(dataset);
  if (answers.length) store(keyOf(dataset), []);
  return answers;
}

export const useAnswers = (dataset: Keyed): Answers => useRevision(() => getAnswers(dataset));

addEventListener('storage', ({ key }) => key && loaded.delete(key) && announce());
