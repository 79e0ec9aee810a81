import { describeWhatIf, historyLength, type WhatIf } from '../core/data/history';
import { hitsAmong } from '../core/measures/measures';
import { byPopularity, type Explanation } from '../core/models/reasons';
import { counted, formatShare } from '../core/numbers';
import { mixOf, ownCount, placesAt } from '../core/plan/mixes';
import { caseAt, portfoliosOf, type Examples } from '../core/policies/userCase';
import { unpackPortfolio } from '../core/portfolio/packed';
import { cases, sides, type RuleName, type Side } from '../core/portfolio/switch';
import { Refusal } from '../core/refusal';
import { explanations } from '../engine/items/reasons';
import { labelOf, listOn } from '../engine/models/listIds';
import { unitsOf } from '../engine/papers/zhang/estimator';
import { examples } from '../engine/papers/zhang/examples';
import { plan, type Plan } from '../engine/plan/plan';
import { plane, plottedB, type MixPlane, type PaperPlane, type Plane } from '../engine/plan/plane';
import { whatIf, type Imagined } from '../engine/plan/whatIf';
import { defineStep, gather, type Task } from '../engine/runtime/task';
import type { ListId, Settings } from '../engine/settings/settings';
import { studyInput, userIndex, vary, type Study } from '../engine/study';
import type { CasePanel, PanelRow } from '../figures/cases/casePanel';
import { mixViewOf, toneOf } from '../figures/plane/mixView';
import { formatWeight, plottedLists } from '../figures/plane/plotted';
import { heldOutResults, listsAt } from './heldOutResults';
import { placesHeadline } from './plan';
import { briefReasons } from './reasons';
import { describeTaste, knownItems } from './userHistory';
import { caseName, describeUser, historyNoun, sideNames } from './wording';

/** A user's case, frozen. All other settings follow the study. */
export interface Pin extends Pick<Settings, 'n' | 'estimator'> {
  model: ListId;
  user: string;
  /** Null follows the plan. */
  b: number | null;
  /** Makes it a what-if. */
  history?: WhatIf;
  title?: string;
  note?: string;
}

export const pinOf = (study: Study, user: string, b: Pin['b'], history?: WhatIf): Pin => ({
  user,
  b,
  history,
  n: study.settings.n,
  model: listOn(study, 'personalized'),
  estimator: study.settings.estimator,
});

/** One user with a history of `length` events and with two shorter ones, evenly spaced on a logarithmic scale. */
export const threeLengths = (study: Study, user: string, b: Pin['b'], length: number): Pin[] => [
  ...[1, 2].map((thirds) => pinOf(study, user, b, { first: Math.round(length ** (thirds / 3)) })),
  pinOf(study, user, b),
];

const pinnedStudy = (study: Study, { n, model, estimator }: Pin): Study =>
  vary(study, { n, model, estimator });

/** What a pin's panel is made from. */
export interface PinNumbers {
  plane: Plane;
  plan: Plan;
  reasons: Map<number, Explanation> | undefined;
  imagined?: Imagined;
}

export function pinNumbers(base: Study, pin: Pin, rule: RuleName, explained = false): Task<PinNumbers> {
  const study = pinnedStudy(base, pin);
  const user = userIndex(study.dataset, pin.user);
  const imagined = pin.history && whatIf(study, user, pin.history);
  const reasons = explained && !imagined ? explanations(study, pin.model, user) : undefined;
  return gather({ plane: plane(study), plan: plan(study, { b: pin.b, rule }), reasons, imagined });
}

type Drawn = Pick<CasePanel, 'title' | 'plot' | 'names'> & {
  rowOf: (side: Side, item: number) => Pick<PanelRow, 'tone' | 'value'>;
};

function drawnMix({ dataset }: Study, { mixes, calibration }: MixPlane, user: number, b: number): Drawn {
  const plot = mixViewOf(mixOf(mixes, user), calibration, dataset.titles);
  return {
    title: placesHeadline(ownCount(placesAt(plot.mix, b)), placesAt(plot.mix, b).length),
    plot,
    names: { personalized: 'Served', popular: 'Popular' },
    rowOf(_, item) {
      const candidate = plot.mix.candidates.find((each) => each.item === item)!;
      return {
        tone: toneOf(candidate),
        value: plot.frontiers ? formatShare(Math.min(0.99, calibration.level * candidate.p)) : '',
      };
    },
  };
}

function drawnCase(study: Study, { portfolios }: PaperPlane, user: number, b: number): Drawn {
  const [userPortfolios, names] = [portfoliosOf(portfolios, user)!, sideNames(study)];
  const found = caseAt(userPortfolios, b);
  return {
    title: userPortfolios.fallback ? 'Fallback to the popular list' : caseName(names, found.case),
    plot: { lists: plottedLists(userPortfolios, names, study.dataset.titles), units: unitsOf(study) },
    names,
    rowOf: (side, item) => ({
      tone: side,
      value: formatWeight(found[side].weights[Array.from(found[side].items).indexOf(item)]),
    }),
  };
}

export function casePanel(base: Study, pin: Pin, numbers: PinNumbers): CasePanel {
  const { plan, reasons, imagined } = numbers;
  const study = pinnedStudy(base, pin);
  const { dataset } = study;
  const user = userIndex(dataset, pin.user);
  // A what-if has its own history and mixes, in one row.
  const plane: Plane =
    imagined && 'mixes' in numbers.plane ? { ...numbers.plane, ...imagined } : numbers.plane;
  const row = imagined ? 0 : user;
  const b = plottedB(plane, plan);
  const lists = listsAt(plane, row, b);
  if (sides.some((side) => !lists[side].length))
    throw new Refusal(`There is nothing left to recommend: user ${pin.user} has rated every item.`);

  const { rowOf, ...drawn } =
    'mixes' in plane ? drawnMix(study, plane, row, b) : drawnCase(study, plane, user, b);
  const [personalized, popular] = sides.map((side) =>
    lists[side].slice(0, pin.n).map((item): PanelRow => {
      const { tone, value } = rowOf(side, item);
      const reason =
        reasons &&
        briefReasons((tone === 'personalized' && reasons.get(item)) || byPopularity, dataset.titles);
      return {
        key: `${side} ${item}`,
        title: dataset.titles[item],
        tone,
        value,
        reason,
        hit: hitsAmong(plane.heldOut, user, [item])[0],
      };
    }),
  );
  const repaired =
    'portfolios' in plane &&
    sides.some((side) => unpackPortfolio(plane.portfolios[side], user)!.shrinkage > 0);
  const length = historyLength(plane.known, row);
  return {
    ...drawn,
    title: pin.title?.trim() || drawn.title,
    note: pin.note ?? '',
    user: pin.user,
    attributes: describeUser(dataset, user),
    setting: `${pin.history ? `${describeWhatIf(pin.history)}. ` : ''}${labelOf(study, pin.model)} against ${labelOf(study, plan.baseline)}, n = ${pin.n}${repaired ? ', correlations shrunk for a stable optimum' : ''}`,
    b,
    lists: { personalized, popular },
    heldOut: heldOutResults(study, plane.heldOut, user, lists),
    history: knownItems(dataset, plane, row),
    historySummary: length
      ? `${counted(length, historyNoun(dataset))}, ${imagined ? 'in this what-if' : describeTaste(plane.mainstream, user)}`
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
