import { range, sum } from 'd3';
import { indices } from '../core/data/sparse';
import type { DataTable } from '../core/dataTable';
import { lacking } from '../core/measures/gains';
import { byCount } from '../core/models/candidates';
import { listOf } from '../core/models/model';
import { counted, formatCount, formatShare, listed } from '../core/numbers';
import { someOf, unknownItems } from '../core/plan/constraints';
import { deliveryStage } from '../engine/data/slices';
import { hasMostlyNewItems } from '../engine/data/timeline';
import { isPersonal, labelOf, listOn } from '../engine/models/listIds';
import { exported, visitorList, type Exported } from '../engine/plan/export';
import { finding, type Finding } from '../engine/plan/finding';
import { isConstrained } from '../engine/plan/lists';
import { plan, servesPopular, type Plan } from '../engine/plan/plan';
import { costOfConstraints } from '../engine/plan/worth';
import { gather } from '../engine/runtime/task';
import { followsPaper, type Choice, type Study } from '../engine/study';
import { toCsv } from '../io/write/table';
import { describeBaseline } from './finding';
import { advises, text, type Download, type Section } from './section';

function describePlan(study: Study, plan: Plan, found: Finding): string {
  const popular = describeBaseline(study, plan.baseline);
  if (plan.by === 'user' && servesPopular(plan)) return `Serve ${popular} to everyone, as you have set.`;
  if (servesPopular(plan) && hasMostlyNewItems(study))
    return `Serve the newest items, and then ${popular}, to everyone. The export holds only the latter.`;
  if (servesPopular(plan) && lacking(found)) return `Serve ${popular} to everyone, until there is more data.`;
  if (plan.by === 'veto')
    return `Serve ${popular} to everyone. The data before the test spoke for personalizing, but the test did not bear that out.`;
  if (servesPopular(plan))
    return `Serve ${popular} to everyone. Before the test, personalizing brought no reliable gain.`;

  const lists = followsPaper(study)
    ? `Serve each user the whole list that Zhang et al.’s rule ${plan.rule} picks at b = ${plan.b}: their own, or ${popular}.`
    : `Start from ${popular}, and give a place to one of a user’s own items wherever that is worth its risk.`;
  const basis =
    plan.by !== 'user'
      ? 'How much risk to take was decided before the test, which bore it out.'
      : `You set b = ${plan.b}${found.verdict === 'personalize' ? '' : ', and the lists follow that though the test does not speak for it'}.`;
  const flattered =
    study.settings.split === 'random' ? ' As this test was not of the future, confirm it live first.' : '';
  return `${lists} ${basis}${flattered}`;
}

/** The constraints that hold in the past too, and what they cost the served lists there. */
function describeConstraints({ dataset, settings }: Study, hits: Float64Array[]): string {
  const { exclude, maxPer } = settings.constraints;
  const rules = [
    ...(exclude?.length
      ? [`never ${someOf(exclude.map((id) => dataset.titles[dataset.itemIds.indexOf(id)]))}`]
      : []),
    ...Object.entries(maxPer ?? {}).map(
      ([attribute, cap]) => `at most ${cap} per ${attribute.replace(/^genres$/, 'genre')}`,
    ),
  ];
  const [held, free] = hits.map((each) => sum(each));
  const cost = held < free ? `${counted(free - held, 'hit')} (${formatShare(1 - held / free)})` : 'no hits';
  const costs = free
    ? ` In the test they cost ${cost}: the served lists had ${formatCount(held)} with them, and ${formatCount(free)} without.`
    : '';
  return `The same rules hold for every list: ${rules.join('; ')}.${costs}`;
}

/**
 * A line for each place of some `users`, by default all. `policy` names what the user got: the baseline, unless one of
 * their first n items is their own.
 */
export function recommendationsTable(
  study: Study,
  { plan, lists }: Exported,
  users = range(lists.own.length),
): DataTable {
  const { userIds, itemIds, titles } = study.dataset;
  const policies = [plan.baseline, listOn(study, 'personalized')].map((id) => labelOf(study, id));
  return {
    columns: ['user', 'rank', 'item', 'title', 'policy', 'chance'],
    rows: users.flatMap((user) =>
      Array.from(listOf(lists, user), (item, rank) => {
        const chance = Number(lists.chance[user * lists.depth + rank].toPrecision(4)) || '';
        return [userIds[user], rank + 1, itemIds[item], titles[item], policies[lists.own[user]], chance];
      }),
    ),
  };
}

/** In pieces of about 10,000 lines, as there may be tens of millions. */
function* recommendationsCsv(study: Study, from: Exported): Generator<string> {
  const [users, step] = [from.lists.own.length, Math.ceil(1e4 / from.lists.depth)];
  for (let first = 0; first < users; first += step) {
    const piece = toCsv(recommendationsTable(study, from, range(first, Math.min(users, first + step))));
    yield first ? piece.slice(piece.indexOf('\n') + 1) : piece;
  }
}

/** The plan's lists as CSV: `asScored`, which is what every screen shows, or else from sources that are fitted on all rows. */
export const recommendationsFile = (study: Study, choice: Choice, asScored: boolean): Download => ({
  label: asScored ? 'The lists as scored' : 'Export recommendations',
  name: asScored ? 'scored-lists.csv' : 'recommendations.csv',
  make: async (engine) => recommendationsCsv(study, await engine.get(exported(study, choice, asScored))),
});

export const popularListFile = (study: Study, choice: Choice): Download => ({
  label: 'The list for new visitors',
  name: 'popular-list.csv',
  async make(engine) {
    const { itemIds, titles } = study.dataset;
    const items = await engine.get(visitorList(study, choice));
    const rows = items.map((item, rank) => [rank + 1, itemIds[item], titles[item]]);
    return toCsv({ columns: ['rank', 'item', 'title'], rows });
  },
});

/** What to know of an export before it is shipped. */
export function describeExport({ dataset, settings }: Study, { lists }: Exported, asScored = false): string {
  const { available } = settings.constraints;
  const [depth, users] = [settings.depth ?? settings.n, lists.own.length];
  const counts = new Int32Array(dataset.itemIds.length);
  for (const item of lists.item) if (item >= 0) counts[item]++;
  const used = byCount(
    indices(counts.length).filter((item) => counts[item]),
    counts,
  );
  const most = Array.from(
    used.subarray(0, 3),
    (item) => `“${dataset.titles[item]}” (${formatCount(counts[item])})`,
  );
  const short = range(users).filter((user) => listOf(lists, user).length < depth).length;
  const unknown = unknownItems(dataset, available);
  return [
    `The export’s ${counted(users, 'list')} of ${depth} use ${formatCount(used.length)} of the ${counted(counts.length, 'item')}.`,
    most.length && `In the most lists: ${listed(most)}.`,
    short &&
      `${counted(short, 'list')} stop${short === 1 ? 's' : ''} short of ${depth}, as no more items are allowed for the user.`,
    available && asScored && 'The lists as scored are of the past, so they ignore what is available today.',
    unknown.length &&
      `Listed as available, but not in ${dataset.name} and so in no list: ${someOf(unknown)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** How the exported lists differ from those that were scored. */
export function describeDelivery(study: Study): string {
  if (deliveryStage(study) === 'test')
    return 'The exported lists are those that were scored. The test set stays out of them, so they can hold items that it rates.';
  const imports = study.imports.map(({ name }) => name);
  const reused = imports.length
    ? ` ${listed(imports)} cannot be trained again, so the run on “train” is reused.`
    : '';
  return `The export keeps this plan, and first trains its models again on all rows.${reused}`;
}

export const serveSection: Section<{ plan: Plan; found: Finding; choice: Choice; cost?: Float64Array[] }> = {
  id: 'serve',
  title: 'What to serve',
  level: 'answer',
  applies: advises,
  numbers(study, { b, rule }) {
    const choice = { b, rule };
    const cost = isConstrained(study) ? costOfConstraints(study, choice) : undefined;
    return gather({ plan: plan(study, choice), found: finding(study, choice), choice, cost });
  },
  write: (study, { plan, found, choice, cost }) => ({
    blocks: [
      text(describePlan(study, plan, found)),
      ...(cost ? [text(describeConstraints(study, cost))] : []),
      {
        kind: 'downloads',
        files: [
          recommendationsFile(study, choice, false),
          ...(isPersonal(plan.baseline) ? [] : [popularListFile(study, choice)]),
          ...(deliveryStage(study) === 'test' ? [] : [recommendationsFile(study, choice, true)]),
        ],
        note: describeDelivery(study),
      },
    ],
    json: { rules: cost && { hits: sum(cost[0]), hitsWithout: sum(cost[1]) } },
  }),
};
