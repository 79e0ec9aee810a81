import type { Dataset } from '../core/data/dataset';
import type { DataTable } from '../core/dataTable';
import { listOf } from '../core/models/model';
import { forecastOf } from '../core/plan/forecast';
import { mixOf, ownCount, servedAt } from '../core/plan/mixes';
import { caseAt, portfoliosOf, weightedAt } from '../core/policies/userCase';
import type { Portfolio } from '../core/portfolio/portfolio';
import { ruleNames, sides } from '../core/portfolio/switch';
import { unitsOf } from '../engine/papers/zhang/estimator';
import { servesPopular, type Plan, type Served } from '../engine/plan/plan';
import type { MixPlane, PaperPlane, Plane } from '../engine/plan/plane';
import { userIndex, type Study } from '../engine/study';
import type { CasePanel } from '../figures/cases/casePanel';
import { mixNumbers, mixViewOf } from '../figures/plane/mixView';
import { plottedLists, plottedNumbers } from '../figures/plane/plotted';
import { bJson } from './finding';
import { describeBasis, describeMix, placesHeadline, whyPopular } from './plan';
import {
  describeRepairs,
  fallbackSentence,
  ruleComparison,
  ruleTitle,
  servedSide,
  verdictSentence,
} from './rules';
import { text, type Block } from './section';
import { sideNames, verdictTitle } from './wording';

/** One user's case as the command and the library give it. */
export interface CaseReport {
  json: object;
  blocks: Block[];
}

const rounded = (table: DataTable): DataTable => ({
  ...table,
  rows: table.rows.map((row) => row.map((cell) => (typeof cell === 'number' ? cell.toFixed(3) : cell))),
});

const tableBlock = (id: string, table: DataTable): Block => ({
  kind: 'table',
  id,
  title: id,
  table: (exact) => (exact ? table : rounded(table)),
});

function portfolioJson({ itemIds, titles }: Dataset, portfolio: Portfolio, b: number) {
  const { items, mu, covariance, weights, ranking, mean, variance, shrinkage } = weightedAt(portfolio, b);
  return {
    items: Array.from(items, (item) => itemIds[item]),
    titles: Array.from(items, (item) => titles[item]),
    mu,
    covariance,
    weights,
    ranking: ranking.map((position) => itemIds[items[position]]),
    mean,
    variance,
    shrinkage,
  };
}

function mixCase({ dataset }: Study, { mixes, calibration }: MixPlane, plan: Plan, user: number) {
  const view = mixViewOf(mixOf(mixes, user), calibration, dataset.titles);
  const places = servedAt(view.mix, plan.b);
  const forecast = forecastOf(places, calibration);
  const frontiers = Object.entries(view.frontiers ?? {}).map(([name, portfolio]) => {
    const chances = Array.from(
      portfolio.items,
      (item) => view.mix.candidates.find((each) => each.item === item)!.p,
    );
    return [name, { ...portfolioJson(dataset, portfolio, plan.b), chances }];
  });
  const inPlaceOf = places.map(({ holder, replaced }) => [
    dataset.titles[holder.item],
    replaced ? dataset.titles[replaced.item] : '',
  ]);
  return {
    words: [`${placesHeadline(ownCount(places), places.length)}. ${describeMix(view, plan)}`],
    tables: [{ columns: ['Served', 'In place of'], rows: inPlaceOf }, mixNumbers(view, plan.b)],
    forecast,
    json: {
      verdict: forecast.own ? 'personalized' : 'popular',
      fallback: !view.frontiers,
      level: calibration.level,
      ...Object.fromEntries(frontiers),
    },
  };
}

function paperCase(study: Study, { portfolios }: PaperPlane, plan: Plan, user: number, b: number) {
  const userPortfolios = portfoliosOf(portfolios, user)!;
  const [found, names, units] = [caseAt(userPortfolios, b), sideNames(study), unitsOf(study)];
  const verdict = servedSide(found, plan);
  const words = [
    `${verdictTitle(names, verdict)}. ${servesPopular(plan) ? `${whyPopular(plan)} ` : ''}${verdictSentence(found, plan.rule, names, units)}`,
    `Judged by ${ruleTitle(plan.rule)}${ruleComparison(found, plan.rule, b, names, units)}`,
    ruleNames.map((name) => `${name}: ${found.choices[name]}`).join(' · '),
    ...describeRepairs(study, userPortfolios),
  ];
  return {
    words: userPortfolios.fallback ? [fallbackSentence(study)] : words,
    tables: [plottedNumbers(plottedLists(userPortfolios, names, study.dataset.titles), b, units)],
    forecast: { expected: null, sd: null, fewer: null },
    json: {
      case: found.case,
      choices: found.choices,
      verdict,
      fallback: portfolios.personalized.fallback[user] === 1,
      ...Object.fromEntries(
        sides.map((side) => [side, portfolioJson(study.dataset, userPortfolios[side], b)]),
      ),
    },
  };
}

/** What one user is served, and why. `panel` is theirs in a case study. */
export function caseReport(
  study: Study,
  plane: Plane,
  { plan, lists, popular }: Served,
  panel: CasePanel,
): CaseReport {
  const { dataset, settings } = study;
  const user = userIndex(dataset, panel.user);
  const { words, tables, forecast, json } =
    'mixes' in plane ? mixCase(study, plane, plan, user) : paperCase(study, plane, plan, user, panel.b);
  const [items, usual] = [lists, popular].map((each) => Array.from(listOf(each, user, settings.n)));
  const { heldOut, names } = panel;
  const happened = heldOut && {
    columns: ['Held out', names.personalized, names.popular],
    rows: heldOut.map((each) => [each.measure, each.personalized, each.popular]),
  };
  return {
    json: {
      user: panel.user,
      b: bJson(panel.b),
      served: {
        ...forecast,
        items: items.map((item) => dataset.itemIds[item]),
        own: items.filter((item) => !usual.includes(item)).length,
      },
      ...json,
      heldOut,
    },
    blocks: [
      text(
        [`User ${panel.user}`, panel.attributes, dataset.name, describeBasis(study, plan)]
          .filter(Boolean)
          .join(' · '),
      ),
      text(words.join('\n')),
      ...[...tables, ...(happened ? [happened] : [])].map((table) => tableBlock('case', table)),
    ],
  };
}
