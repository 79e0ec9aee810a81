import { useMemo } from 'react';
import * as v from 'valibot';
import type { Dataset } from '../../core/data/dataset';
import { replies, type Reply } from '../../core/visitor/replies';
import { isUnsaved, write } from '../formats/database';
import { workRows, type StoredRow } from '../formats/databaseFormat';
import { referenceTo } from '../view';
import { edit, inOrder, nextAt, recordsOf, useRecords, type Records } from './work';

const answerSchema = v.object({ first: v.string(), second: v.string(), reply: v.picklist(replies) });

/** A visitor's answers on one dataset, oldest first, by item id. */
export const answersSchema = v.array(answerSchema);

export type Answers = v.InferOutput<typeof answersSchema>;

/** A record's id is its answer, and how many like it came before. So two tabs that give one answer store it once. */
function idsOf(answers: Answers): string[] {
  const counts = new Map<string, number>();
  return answers.map(({ first, second, reply }) => {
    const words = JSON.stringify([first, second, reply]);
    counts.set(words, (counts.get(words) ?? 0) + 1);
    return JSON.stringify([first, second, reply, counts.get(words)]);
  });
}

function answerWith(id: string): Answers[number] {
  const [first, second, reply] = JSON.parse(id) as [string, string, Reply];
  return { first, second, reply };
}

const answersIn = (records: Records): Answers => inOrder(records).map(([id]) => answerWith(id));

const recordsFor = (dataset: Dataset) => recordsOf(referenceTo(dataset).id, 'answer');

export const getAnswers = (dataset: Dataset): Answers => answersIn(recordsFor(dataset));

export function useAnswers(dataset: Dataset): Answers {
  const records = useRecords(referenceTo(dataset).id, 'answer');
  return useMemo(() => answersIn(records), [records]);
}

/** The rows that put answers after those that a dataset has, so that they have the last word on a pair. */
export function rowsOfAnswers(data: string, answers: Answers): StoredRow[] {
  const first = nextAt(recordsOf(data, 'answer'));
  return idsOf(answers).flatMap((id, k) => workRows([data, 'answer', id], { at: first + k }));
}

/** How many of a dataset's answers are not among `answers`. */
export const answersBesides = (data: string, answers: Answers): number =>
  new Set([...recordsOf(data, 'answer').keys(), ...idsOf(answers)]).size - answers.length;

/** Replaces the answers that the page shows. Those that it has not seen stay: another tab's, and those on filtered items. */
export function setAnswers(dataset: Dataset, answers: Answers): void {
  const data = referenceTo(dataset).id;
  const items = new Set(dataset.itemIds);
  const shown = inOrder(recordsFor(dataset))
    .map(([id]) => id)
    .filter((id) => [answerWith(id).first, answerWith(id).second].every((item) => items.has(item)));
  const ids = idsOf(answers);
  // Those that keep their places are not written again, which would undo another tab's deletion.
  const kept = shown.filter((id) => ids.includes(id));
  const same = ids.findIndex((id, k) => id !== kept[k]);
  edit([
    ...shown.flatMap((id) => (ids.includes(id) ? [] : workRows([data, 'answer', id], { at: undefined }))),
    ...rowsOfAnswers(data, answers).slice(same < 0 ? ids.length : same),
  ]);
}

/** Formats 1 and 2 kept answers in `localStorage`, by their fingerprint. They leave it once they are stored here. */
export async function adoptAnswers(data: string, fingerprint: string): Promise<void> {
  const key = `tangency-answers/1/${fingerprint}`;
  let answers: Answers;
  try {
    answers = v.parse(answersSchema, JSON.parse(localStorage.getItem(key) ?? '[]'));
  } catch {
    return;
  }
  const rows = rowsOfAnswers(data, answers);
  await write(rows);
  if (rows.length && !isUnsaved('work', rows[0].key)) localStorage.removeItem(key);
}
