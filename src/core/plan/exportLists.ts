import { sort, zip } from 'd3';
import { hitChances, type Valuation } from '../hits/hitModel';
import { poolsOf } from '../hits/pool';
import { listOf, userCount } from '../models/model';
import { hasEvidence } from '../policies/recommendations';
import { topLists, type TopLists } from '../policies/topLists';
import type { Progress } from '../progress';
import { filler, type Supply } from './constraints';

export interface ExportInput extends Supply {
  served: TopLists;
  n: number;
  depth: number;
  /** Otherwise a short list, as an import's may be, stays so. */
  refill: boolean;
  /** Where spare items come from, before any constraint. With no personal source, the plan is the popular list. */
  popular: TopLists;
  personalized: TopLists | 'pool' | undefined;
  /** The paper's method has no chances. */
  valuation: Valuation | undefined;
  level: number;
}

export interface ExportLists extends TopLists {
  /** For each place, the chance of a hit at the test's level. It is 0 where none is known, as for a user with no liked history. */
  chance: Float32Array;
  /** 1 for a user whose first n places are not the popular list's. */
  own: Uint8Array;
}

/** The served lists without what is unavailable, and continued to a depth by falling chance of a hit. */
export function exportLists(input: ExportInput, progress: Progress): ExportLists {
  const { served, popular, personalized, valuation, known, n, level } = input;
  const [users, depth] = [userCount(served), Math.min(input.depth, input.limits.room)];
  const fill = filler(input);
  const chancesOf = valuation && hitChances(valuation);
  const poolOf = valuation && poolsOf(valuation, Math.max(100, depth));
  const [chance, own] = [new Float32Array(users * depth), new Uint8Array(users)];

  const lists = topLists(users, depth, (user) => {
    progress(user / users);
    const [first, usual] = [listOf(served, user, n), listOf(popular, user)];
    const valued = hasEvidence(known, user) ? chancesOf : undefined;
    const byChance = (items: number[]) =>
      valued ? sort(zip(items, valued(user, items)), ([, p]) => -p).map(([item]) => item) : items;
    const kept = fill(user, first, n, 0);
    let list = kept;
    if (input.refill && kept.length < Math.max(n, depth)) {
      const personal = personalized && hasEvidence(known, user);
      const spare = !personal
        ? []
        : personalized === 'pool'
          ? poolOf!(user)
          : [...listOf(personalized, user)];
      list = fill(user, [...kept, ...byChance(spare), ...usual], Math.max(n, depth));
      if (personal) list = [...kept, ...byChance(list.slice(kept.length))];
    }
    const everyones = fill(user, usual, n);
    own[user] = Number(list.slice(0, n).some((item) => !everyones.includes(item)));
    list = list.slice(0, depth);
    valued?.(user, list).forEach((p, rank) => (chance[user * depth + rank] = Math.min(1, level * p)));
    return list;
  });
  return { ...lists, chance, own };
}
