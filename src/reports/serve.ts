import type { DataTable } from '../core/dataTable';
import { lacking } from '../core/measures/gains';
import { listOf } from '../core/models/model';
import { listed } from '../core/numbers';
import { deliveryStage } from '../engine/data/slices';
import { labelOf, listOn } from '../engine/models/listIds';
import { finding, type Finding } from '../engine/plan/finding';
import { plan, served, servesPopular, type Plan, type Served } from '../engine/plan/plan';
import { gather } from '../engine/runtime/task';
import { followsPaper, type Choice, type Study } from '../engine/study';
import { toCsv } from '../io/write/table';
import { describeBaseline } from './finding';
import { advises, text, type Download, type Section } from './section';

function describePlan(study: Study, plan: Plan, found: Finding): string {
  const popular = describeBaseline(study, plan.baseline);
  if (plan.by === 'user' && servesPopular(plan)) return `Serve ${popular} to everyone, as you have set.`;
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

/** A line for each user and place. `policy` names what the user got: the baseline, unless an item of their list is their own. */
export function recommendationsTable(study: Study, { plan, lists, popular }: Served): DataTable {
  const { userIds, itemIds, titles } = study.dataset;
  const { n } = study.settings;
  const [personal, baseline] = [listOn(study, 'personalized'), plan.baseline].map((id) => labelOf(study, id));
  return {
    columns: ['user', 'rank', 'item', 'title', 'policy'],
    rows: userIds.flatMap((id, user) => {
      const [list, usual] = [listOf(lists, user, n), listOf(popular, user, n)];
      const policy = list.every((item) => usual.includes(item)) ? baseline : personal;
      return Array.from(list, (item, rank) => [id, rank + 1, itemIds[item], titles[item], policy]);
    }),
  };
}

/** The plan's lists as CSV: `asScored`, which is what every screen shows, or else from sources that are fitted on all rows. */
export const recommendationsFile = (study: Study, choice: Choice, asScored: boolean): Download => ({
  label: asScored ? 'The lists as scored' : 'Export recommendations',
  name: asScored ? 'scored-lists.csv' : 'recommendations.csv',
  make: async (engine) =>
    toCsv(
      recommendationsTable(
        study,
        await engine.get(served(study, choice, asScored ? 'test' : deliveryStage(study))),
      ),
    ),
});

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

export const serveSection: Section<{ plan: Plan; found: Finding; choice: Choice }> = {
  id: 'serve',
  title: 'What to serve',
  level: 'answer',
  applies: advises,
  numbers: (study, { b, rule }) =>
    gather({ plan: plan(study, { b, rule }), found: finding(study, { b, rule }), choice: { b, rule } }),
  write: (study, { plan, found, choice }) => ({
    blocks: [
      text(describePlan(study, plan, found)),
      {
        kind: 'downloads',
        files: (deliveryStage(study) === 'test' ? [false] : [false, true]).map((asScored) =>
          recommendationsFile(study, choice, asScored),
        ),
        note: describeDelivery(study),
      },
    ],
  }),
};
