import { create } from 'zustand';
import type { Dataset } from '../../core/data/dataset';
import type { Answer } from '../../core/visitor/replies';

/** What the visitor did to their answers. It is undone on the answers as they then are, which another tab may have changed. */
export type Act =
  | { kind: 'answer'; answer: Answer }
  | { kind: 'remove'; answer: Answer; /** How many answers followed it. */ later: number }
  | { kind: 'start over'; cleared: Answer[] };

export function undone(answers: Answer[], act: Act): Answer[] {
  if (act.kind === 'start over') return [...act.cleared, ...answers];
  if (act.kind === 'remove') return answers.toSpliced(Math.max(0, answers.length - act.later), 0, act.answer);
  const { first, second, reply } = act.answer;
  const at = answers.findLastIndex(
    (one) => one.first === first && one.second === second && one.reply === reply,
  );
  return answers.filter((_, index) => index !== at);
}

const useAllActs = create<Record<string, Act[]>>(() => ({}));
const none: Act[] = [];

/** The acts on a dataset, oldest first. They outlive a visit to another view, but not the page. */
export const useActs = ({ fingerprint }: Dataset) =>
  [
    useAllActs((all) => all[fingerprint] ?? none),
    (acts: Act[]) => useAllActs.setState({ [fingerprint]: acts }),
  ] as const;

/** For `onClickCapture` around buttons that change under the pointer: a double-click's second click would hit the next. */
export function firstClickOnly(event: { detail: number; stopPropagation: () => void }): void {
  if (event.detail > 1) event.stopPropagation();
}
