import { estimateItems } from '../pairwise/laplace';
import type { UserPortfolios } from '../policies/userCase';
import { buildPortfolio } from '../portfolio/portfolio';
import { sides } from '../portfolio/switch';
import { comparisonsIn, isComparison } from './questions';
import type { Answer } from './replies';
import { chanceOfGain, doubtMeter, visitorLists } from './visitor';
import { visitorBeliefFinder, type VisitorBelief } from './visitorBelief';
import type { VisitorModel } from './visitorModel';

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

export function findingsOf(model: VisitorModel, n: number, longOnly: boolean) {
  const { space, wellKnown } = model;
  const beliefAfter = visitorBeliefFinder(model);
  const doubtRemoved = doubtMeter(space, wellKnown);

  function weigh(answers: Answer[]) {
    const belief = beliefAfter(comparisonsIn(answers));
    const lists = visitorLists(space, belief, wellKnown, n);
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
