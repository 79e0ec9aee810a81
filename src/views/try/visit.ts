import { useMemo } from 'react';
import type { Dataset } from '../../core/data/dataset';
import { findingsOf } from '../../core/visitor/findings';
import type { Answer } from '../../core/visitor/replies';
import type { VisitorModel } from '../../core/visitor/visitorModel';
import type { Study } from '../../engine/study';
import { useAnswers, type Answers } from '../../state/work/answers';

/** The stored answers with item indices for ids. An edited project file may hold some that fit no two items. */
function answerReader({ itemIds }: Dataset): (stored: Answers) => Answer[] {
  const indices = new Map(itemIds.map((id, index) => [id, index]));
  return (stored) =>
    stored.flatMap(({ reply, ...ids }) => {
      const [first, second] = [indices.get(ids.first), indices.get(ids.second)];
      return first === undefined || second === undefined || first === second ? [] : { first, second, reply };
    });
}

/** The visitor's answers, and all that follows from them. */
export function useVisit(model: VisitorModel, study: Study) {
  const { dataset } = study;
  const stored = useAnswers(dataset);
  const read = useMemo(() => answerReader(dataset), [dataset]);
  // Both lists are valued for one person, so short positions would let the popular list gain from what they dislike.
  const { n, longOnly } = study.settings;
  const finder = useMemo(() => findingsOf(model, n, longOnly ?? true), [model, n, longOnly]);
  return useMemo(() => {
    const answers = read(stored);
    const now = finder.findings(answers);
    return { answers, start: finder.start, now, trail: finder.trail(answers, now.chance) };
  }, [read, stored, finder]);
}
