import { greatest } from 'd3';
import { directionOf, type Measure } from '../core/measures/measures';
import { ruleNames } from '../core/portfolio/switch';
import { formatChange, formatCount, formatInterval } from '../io/write/numbers';
import { significance } from './reports';
import { labelOf, type Study } from './study';
import { policyName } from './tasks/auto';
import type { Finding } from './tasks/modelTable';
import { meanOf, optName, type Table } from './tasks/tables';
import { counted } from './wording';

/** What to serve on this data, and the evidence, in plain words. */
export function describeFinding(found: Finding): { headline: string; evidence: string } {
  const { policy, best, rival, measure, change, interval, rivalMean, wins, ties, losses } = found;
  const reason =
    policy.kind === 'plain'
      ? `${labelOf(best)} is the best single model on validation data, and no reranker, switch or blend reliably beats it there.`
      : `On validation data, ${policyName(policy)} reliably beats ${labelOf(best)}, the best single model.`;
  const doubt =
    interval[0] > 0
      ? ''
      : interval[1] < 0
        ? ' The test data contradicts that choice.'
        : ' The test data alone cannot tell the two apart.';
  return {
    headline:
      policy.kind === 'Blend'
        ? 'Serve Blend: a mix of several models’ best items'
        : policy.kind !== 'plain'
          ? `Serve ${policyName(policy)}`
          : best === 'pop'
            ? 'Serve the popular list: personalizing does not pay here'
            : `Serve ${labelOf(best)}’s lists as they are`,
    evidence:
      `${reason} On the test data its ${measure} is ${formatChange(change, rivalMean)} against ${labelOf(rival)} ` +
      `(95 % interval ${formatInterval(interval, rivalMean)}): better for ${counted(wins, 'user')}, worse for ${formatCount(losses)}, and the same for ${formatCount(ties)}.${doubt}`,
  };
}

/** Owns up where the models' table shows Blend clearly ahead of the plain list that Auto kept. Otherwise it is empty. */
export function describeMissedGain({ policy, measure }: Finding, { measures, comparisons }: Table): string {
  const blend = comparisons.get('Blend')?.[measures.indexOf(measure)];
  return policy.kind === 'plain' && blend && blend.interval[0] > 0
    ? 'Blend does better on the test data. The smaller validation slice could not show that reliably, and the test data has no say in the choice.'
    : '';
}

/** Whether reranking, and then switching, helped the personal model in one of Zhang's tables. */
export function describeSwitching(
  study: Study,
  { measures, rows, baseline, comparisons }: Table,
  measure: Measure,
): string {
  const k = measures.indexOf(measure);
  const base = meanOf(rows[0].scores[k]);
  const gain = (name: string) => directionOf(measure) * comparisons.get(name)![k].change;
  function effect(name: string): string {
    const { change, wilcoxonP } = comparisons.get(name)![k];
    const verb =
      wilcoxonP >= significance ? 'makes no significant difference' : gain(name) > 0 ? 'helps' : 'hurts';
    return `${verb} (${formatChange(change, base)})`;
  }
  const bestRule = greatest(
    ruleNames.map((rule) => optName(study, rule)),
    gain,
  )!;
  return `Against plain ${baseline} on ${measure}, reranking with Opt ${effect(optName(study, 'personalized'))}. Reranking and then switching by the rule that does best here, ${bestRule.slice('Opt-'.length)}, ${effect(bestRule)}.`;
}
