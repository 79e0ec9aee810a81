import { useMemo } from 'react';
import type { Dataset } from '../../core/data/dataset';
import { estimateItems } from '../../core/pairwise/laplace';
import { comparisonsIn, isComparison } from '../../core/pairwise/questions';
import type { Answer } from '../../core/pairwise/replies';
import { chanceOfGain, doubtMeter, visitorLists } from '../../core/pairwise/visitor';
import { visitorBeliefFinder, type VisitorBelief } from '../../core/pairwise/visitorBelief';
import type { VisitorModel } from '../../core/pairwise/visitorModel';
import type { UserPortfolios } from '../../core/policies/userCase';
import { buildPortfolio } from '../../core/portfolio/portfolio';
import { sides } from '../../core/portfolio/switch';
import type { Study } from '../../engine/study';
import { useAnswers, type Answers } from '../../state/answers';

/** What some answers say about the visitor. Both lists are valued by the visitor's own belief. */
export interface Findings {
  belief: VisitorBelief;
  userPortfolios: UserPortfolios;
  chance: number;
  doubtRemoved: number;
  /** How many of the personalized list's items are not in the popular one. */
  own: number;
}

/** The chance after each of the latest comparisons, and how many comparisons came before each. */
export interface Trail {
  counts: number[];
  chances: number[];
}

const longestTrail = 60;

/** The stored answers with item indices for ids. An edited project file may hold some that fit no two items. */
function answerReader({ itemIds }: Dataset): (stored: Answers) => Answer[] {
  const indices = new Map(itemIds.map((id, index) => [id, index]));
  return (stored) =>
    stored.flatMap(({ reply, ...ids }) => {
      const [first, second] = [indices.get(ids.first), indices.get(ids.second)];
      return first === undefined || second === undefined || first === second ? [] : { first, second, reply };
    });
}

function findingsOf(model: VisitorModel, study: Study) {
  const { space, wellKnown } = model;
  const beliefAfter = visitorBeliefFinder(model);
  const doubtRemoved = doubtMeter(space, wellKnown);
  // Both lists are valued for one person, so short positions would let the popular list gain from what they dislike.
  const longOnly = study.settings.longOnly ?? true;
  function weigh(answers: Answer[]) {
    const belief = beliefAfter(comparisonsIn(answers));
    const lists = visitorLists(space, belief, wellKnown, study.settings.n);
    return { belief, lists, chance: chanceOfGain(space, belief, lists) };
  }

  function findings(answers: Answer[]): Findings {
    const { belief, lists, chance } = weigh(answers);
    const [personalized, popular] = sides.map((side) =>
      buildPortfolio(lists[side], estimateItems(space, belief, lists[side]), longOnly),
    );
    return {
      belief,
      chance,
      userPortfolios: { personalized, popular },
      doubtRemoved: doubtRemoved(belief),
      own: lists.personalized.filter((item) => !lists.popular.includes(item)).length,
    };
  }

  // An answer adds one point to the trail, so the last trail's points are kept.
  let earlier = new Map<string, number>();
  function trail(answers: Answer[], latest: number): Trail {
    const compared = answers.filter(isComparison);
    const counts = [...Array(compared.length + 1).keys()].slice(-longestTrail - 1);
    const words = compared.map(({ first, second, reply }) => `${first} ${second} ${reply}`);
    earlier.set(words.join(), latest);
    const points = counts.map((count) => {
      const key = words.slice(0, count).join();
      return [key, earlier.get(key) ?? weigh(compared.slice(0, count)).chance] as const;
    });
    earlier = new Map(points);
    return { counts, chances: points.map(([, chance]) => chance) };
  }
  return { findings, trail, start: findings([]) };
}

/** The visitor's answers, and all that follows from them. */
export function useVisit(model: VisitorModel, study: Study) {
  const { dataset } = study;
  const stored = useAnswers(dataset);
  const read = useMemo(() => answerReader(dataset), [dataset]);
  const finder = useMemo(() => findingsOf(model, study), [model, study]);
  return useMemo(() => {
    const answers = read(stored);
    const now = finder.findings(answers);
    return { answers, start: finder.start, now, trail: finder.trail(answers, now.chance) };
  }, [read, stored, finder]);
}
