import { historyLength } from '../core/data/history';
import type { CasePanel } from '../core/policies/casePanel';
import { caseAt, portfoliosOf, type Examples, type UserPortfolios } from '../core/policies/userCase';
import { cases, sides, type Side } from '../core/portfolio/switch';
import { Refusal } from '../core/refusal';
import { heldOutResults } from './heldOutResults';
import { defineStep, gather, type Task } from '../engine/runtime/task';
import type { ListId, Settings } from '../engine/settings';
import { labelOf, listOn, studyInput, unitsOf, userIndex, vary, type Study } from '../engine/study';
import { examples, plotData, type PlotData } from '../engine/tasks/plotData';
import { explanations } from '../engine/tasks/reasons';
import { describeTaste, knownItems } from './userHistory';
import { counted } from '../io/write/numbers';
import { caseName, describeUser, historyNoun, sideNames } from './wording';
import { hitsAmong } from '../core/measures/measures';

/** A user's case, frozen. All other settings follow the study. */
export interface Pin extends Pick<Settings, 'n' | 'estimator'> {
  model: ListId;
  user: string;
  b: number;
  title?: string;
  note?: string;
}

export const pinOf = (study: Study, user: string, b: number): Pin => ({
  user,
  b,
  n: study.settings.n,
  model: listOn(study, 'personalized'),
  estimator: study.settings.estimator,
});

const pinnedStudy = (study: Study, { n, model, estimator }: Pin): Study =>
  vary(study, { n, model, estimator });

export const pinnedPlotData = (study: Study, pin: Pin): Task<PlotData> => plotData(pinnedStudy(study, pin));

/** Why each item of a pin's personalized list is there. */
export const pinnedReasons = (study: Study, pin: Pin) =>
  explanations(pinnedStudy(study, pin), pin.model, userIndex(study.dataset, pin.user));

/** A user's two portfolios, where there must be some. `id` is the user's in the file. */
export function portfoliosOrRefusal({ portfolios }: PlotData, user: number, id: string): UserPortfolios {
  const userPortfolios = portfoliosOf(portfolios, user);
  if (!userPortfolios)
    throw new Refusal(`There is nothing left to recommend: user ${id} has rated every item.`);
  return userPortfolios;
}

/** The panel for a pin, from its `pinnedPlotData`. */
export function casePanel(base: Study, pin: Pin, ground: PlotData): CasePanel {
  const study = pinnedStudy(base, pin);
  const { dataset } = study;
  const user = userIndex(dataset, pin.user);
  const userPortfolios = portfoliosOrRefusal(ground, user, pin.user);
  const names = sideNames(study);
  const kind = userPortfolios.fallback
    ? 'Fallback to the popular list'
    : caseName(names, caseAt(userPortfolios, pin.b).case);
  const hits = (side: Side) => hitsAmong(ground.heldOut, user, userPortfolios[side].items);
  const repaired = sides.some((side) => userPortfolios[side].shrinkage > 0);
  const length = historyLength(ground.known, user);
  return {
    title: pin.title?.trim() || kind,
    note: pin.note ?? '',
    user: pin.user,
    attributes: describeUser(dataset, user),
    setting: `${labelOf(study, pin.model)} against ${labelOf(study, listOn(study, 'popular'))}, n = ${pin.n}${repaired ? ', correlations shrunk for a stable optimum' : ''}`,
    b: pin.b,
    units: unitsOf(study),
    names,
    userPortfolios,
    titles: dataset.titles,
    hits: { personalized: hits('personalized'), popular: hits('popular') },
    heldOut: heldOutResults(study, ground, user, userPortfolios, pin.b),
    history: knownItems(dataset, ground, user),
    historySummary: length
      ? `${counted(length, historyNoun(dataset))}, ${describeTaste(ground.mainstream, user)}`
      : 'none in the training data',
  };
}

/** The pins of a ready-made figure, and the cases that no user is in. */
export interface Arrangement {
  pins: Pin[];
  absent: Kinds;
}

type Kinds = readonly (typeof cases)[number][];

const pinExamples = defineStep(
  'clearest pins',
  ({ study, b, kinds, found }: { study: Study; b: number; kinds: Kinds; found: Examples }): Arrangement => ({
    pins: kinds.flatMap((kind) =>
      found[kind].slice(0, 1).map((user) => pinOf(study, study.dataset.userIds[user], b)),
    ),
    absent: kinds.filter((kind) => !found[kind].length),
  }),
);

const clearest = (study: Study, b: number, kinds: Kinds) =>
  pinExamples({ study: studyInput(study), b, kinds, found: examples(study, b) });

/** Zhang et al. 2013, Figure 3: the clearest user of each of the four cases. */
export const fourCases = (study: Study, b: number): Task<Arrangement> => clearest(study, b, cases);

/** Zhang et al. 2013, Figure 8, at n = 3: the paper's two users under its protocol, or the clearest user of each dominance. */
export function twoUsers(base: Study, b: number): Task<Arrangement> {
  const study = vary(base, { n: 3 });
  if (study.settings.preset !== 'zhang' || study.dataset.family !== 'ml-100k')
    return clearest(study, b, ['personalized-dominates', 'popular-dominates']);
  const pins = ['82', '247'].map((user) => pinOf(study, user, b));
  return gather({ pins, absent: [] });
}
