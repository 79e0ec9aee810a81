import { sum } from 'd3';
import type { Slice } from '../../core/data/slice';
import { validation, type Stage } from '../../core/data/split';
import { hitChances, type Valuation } from '../../core/hits/hitModel';
import { evenlySpaced, returningUsers } from '../../core/hits/sample';
import { hitsAmong } from '../../core/measures/measures';
import { meanOf } from '../../core/measures/statistics';
import { listOf } from '../../core/models/model';
import type { TopLists } from '../../core/policies/topLists';
import { heldOut } from '../data/slices';
import { importId } from '../models/listIds';
import { modelLists } from '../models/modelLists';
import { valuation } from '../plan/hits';
import { likeliestHits } from '../plan/lists';
import { mainMeasureOf } from '../protocols/protocolOf';
import { all, defineJob, defineStep, Task } from '../runtime/task';
import type { ModelId } from '../settings/settingsSchema';
import { isPairs, type Study } from '../study';
import { plainPolicy } from './plain';
import { rowOf, type ScoreRow } from './tables';

/** An import whose hits cannot have come from the slice that it is said to be trained on. */
export interface Leak {
  model: ModelId;
  stage: Stage;
  /** What its lists had, and what honest lists of the same items would: hits or, among comparisons, a score. */
  had: number;
  expected: number;
}

/** With fewer hits than this, a surplus or a blank says little. */
const leastHits = 30;

/**
 * The model of hits knows about how often any item is a hit, so a list that is merely better or worse has about the
 * hits that it expects. One that saw the held-out rows has far more than that, or leaves them all out as seen.
 */
const weigh = defineJob(
  'leak check',
  ({
    valuation,
    heldOut,
    lists,
    n,
    ...named
  }: Pick<Leak, 'model' | 'stage'> & {
    valuation: Valuation;
    heldOut: Slice;
    lists: TopLists[];
    n: number;
  }): Leak[] => {
    const chancesOf = hitChances(valuation);
    const users = evenlySpaced(returningUsers({ known: valuation.known, heldOut }), 3000);
    const [imported, likeliest] = lists;
    function tally(itemsFor: (user: number) => Int32Array) {
      return {
        had: sum(users, (user) => sum(hitsAmong(heldOut, user, itemsFor(user)), Number)),
        stated: sum(users, (user) => sum(chancesOf(user, itemsFor(user)))),
      };
    }
    const honest = tally((user) => listOf(likeliest, user, n));
    const [own, pooled] = [
      tally((user) => listOf(imported, user, n)),
      // The model has learned nothing of items that no pool holds, so their misses are no evidence.
      tally((user) => listOf(imported, user, n).filter((item) => listOf(likeliest, user).includes(item))),
    ].map(({ had, stated }) => ({ had, expected: (stated * honest.had) / honest.stated }));
    if (own.had >= leastHits && own.had > 1.15 * honest.had && own.had > 1.5 * own.expected)
      return [{ ...named, ...own }];
    return pooled.expected >= leastHits && pooled.had < 0.1 * pooled.expected
      ? [{ ...named, ...pooled }]
      : [];
  },
);

/** Comparisons have no hits, so there the only evidence is a lead over CPR that no honest model has come near. */
const lead = defineStep(
  'leak among pairs',
  ({ rows, ...named }: Pick<Leak, 'model' | 'stage'> & { rows: ScoreRow[] }): Leak[] => {
    const [had, ...others] = rows.map(({ scores }) => meanOf(scores[0]));
    const expected = Math.max(...others);
    return rows[0].scores[0].length >= leastHits && had > 1.15 * expected
      ? [{ ...named, had, expected }]
      : [];
  },
);

function check(study: Study, model: ModelId, stage: Stage): Task<Leak[]> {
  if (isPairs(study)) {
    const rows = ([model, 'cpr', 'pop'] as const).map((id) =>
      rowOf(study, stage, plainPolicy(id), [mainMeasureOf(study)]),
    );
    return lead({ model, stage, rows: all(rows) });
  }
  const honest = { ...study, imports: [] };
  return weigh('Checking the import', {
    model,
    stage,
    valuation: valuation(honest, stage),
    heldOut: heldOut(study, stage),
    lists: all<TopLists>([modelLists(study, stage, model), likeliestHits(honest, stage)]),
    n: study.settings.n,
  });
}

/** One check for each run of each import. */
export const leaks = (study: Study): Task<Leak[][]> =>
  all(
    study.imports.flatMap((entry) => [
      check(study, importId(entry), 'test'),
      ...(entry.fit ? [check(study, importId(entry), validation)] : []),
    ]),
  );
