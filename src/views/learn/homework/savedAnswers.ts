import { write } from '../../../state/formats/database';
import { workRows } from '../../../state/formats/databaseFormat';
import { loadWork, recordsOf } from '../../../state/work/work';
import { studentKey } from './assignment';
import { homework, type HomeworkState } from './state';

type Answers = HomeworkState['answers'];

/** Homework belongs to no dataset, so its work is filed under its seed. */
const shelfOf = (seed: string) => `homework ${seed}`;

const saveAnswers = (seed: string, student: string, answers: Answers = {}): void =>
  void write(workRows([shelfOf(seed), 'homework', studentKey(student)], answers));

export function giveAnswer(id: string, text: string): void {
  const { seed, student, answers } = homework.get();
  homework.set({ answers: { ...answers, [id]: text || undefined } });
  saveAnswers(seed!, student!, { [id]: text || undefined });
}

/** Turns to a student, with the answers that this browser has of theirs. Those that only the address held are kept first. */
export async function startAs(seed: string, student: string): Promise<void> {
  await loadWork(shelfOf(seed));
  const saved = (name: string) => recordsOf(shelfOf(seed), 'homework').get(studentKey(name)) as Answers;
  const before = homework.get();
  if (before.student) saveAnswers(seed, before.student, { ...before.answers, ...saved(before.student) });
  homework.set({ student, answers: saved(student) });
}
