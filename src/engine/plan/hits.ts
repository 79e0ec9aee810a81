import type { Slice } from '../../core/data/slice';
import { validation, type Stage } from '../../core/data/split';
import { fitHitModel, type HitModel, type Valuation } from '../../core/hits/hitModel';
import type { Ranked } from '../../core/hits/pool';
import { sources, type SourceId } from '../../core/hits/sources';
import type { Trial } from '../../core/measures/wholeRanking';
import { keepUsers, type Lists } from '../../core/models/model';
import { seeded } from '../../core/random';
import { Refusal } from '../../core/refusal';
import { heldOut, known, knownForScoring, seedFor, stageLabel, validationStages } from '../data/slices';
import { hitRule, isTimeline } from '../data/timeline';
import { validatedImports } from '../models/listIds';
import { depthFor, modelLists } from '../models/modelLists';
import { all, defineJob, defineStep, gather, Task } from '../runtime/task';
import { isPairs, type Study } from '../study';

const fitSource = defineJob(
  'source',
  (input: { source: SourceId; known: Slice; depth: number; seed: string }, progress) => {
    const { source, known, depth, seed } = input;
    const fitted = sources[source].fit(known, seeded(seed), progress);
    const lists = sources[source].rank(fitted, known, depth);
    return lists.map((each) => (known.wanted ? keepUsers(each, known.wanted) : each));
  },
);

const flattened = defineStep('all sources', ({ lists }: { lists: (Lists | Lists[])[] }) => lists.flat());

export function sourcesOf(study: Study): SourceId[] {
  const timeline = isTimeline(study);
  if (study.draft) return [timeline ? 'momentum' : 'likes'];
  const { goals, repeats } = hitRule(study);
  const data = { feedback: study.dataset.scale.feedback, timeline, repeats, kinds: Boolean(goals) };
  return (Object.keys(sources) as SourceId[]).filter((id) => sources[id].suits(data));
}

/** Before the test, only the users who are scored or learned from need lists. */
export const knownAt = (study: Study, stage: Stage): Task<Slice> =>
  (typeof stage === 'number' ? knownForScoring : known)(study, stage);

function ranked(study: Study, stage: Stage) {
  if (isPairs(study))
    throw new Refusal('The model of hits needs ratings or likes, and this dataset holds comparisons.');
  const slice = knownAt(study, stage);
  const own = sourcesOf(study).map((source) =>
    fitSource(stageLabel(`Learning ${sources[source].label}`, stage), {
      source,
      known: slice,
      depth: depthFor(study),
      seed: seedFor(study, stage, source),
    }),
  );
  const imported = validatedImports(study).map((id) => modelLists(study, stage, id));
  return { known: slice, sources: flattened({ lists: all<Lists | Lists[]>([...own, ...imported]) }) };
}

/** Where a plan is learned. An import's run on `fit` has seen all windows but the last, which is then the only one. */
export const planStages = (study: Study): Stage[] =>
  study.draft || validatedImports(study).length ? [validation] : validationStages(study);

const learn = defineJob('hitModel', (input: { windows: (Ranked & Trial)[] }, progress) =>
  fitHitModel(input.windows, progress),
);

const hitModel = (study: Study): Task<HitModel> =>
  learn('Learning the chance of a hit', {
    windows: all(
      planStages(study).map((stage) => gather({ ...ranked(study, stage), heldOut: heldOut(study, stage) })),
    ),
  });

/** The one model of hits, on sources that are fitted to all that `stage` knows. */
export const valuation = (study: Study, stage: Stage): Task<Valuation> =>
  gather({ ...ranked(study, stage), model: hitModel(study), crossFitted: typeof stage === 'number' });

const refit = defineJob('weights', (input: { source: SourceId; known: Slice; seed: string }, progress) =>
  sources[input.source].fit(input.known, seeded(input.seed), progress),
);

/** The plan keeps only the sources' lists, so that its answer never waits for weights to be copied. This fits them again. */
export const sourceWeights = (study: Study): Task<unknown[]> =>
  all(
    sourcesOf(study).map((source) =>
      refit('Preparing what-ifs', {
        source,
        known: known(study, 'test'),
        seed: seedFor(study, 'test', source),
      }),
    ),
  );
