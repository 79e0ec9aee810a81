import { format, greatest, max } from 'd3';
import { genresOf } from '../core/data/items';
import { beyondMeasure, beyondMeasures, type BeyondMeasure } from '../core/measures/beyondAccuracy';
import { policyLabel } from '../engine/policies/policy';
import { choosingMeasure } from '../engine/protocolOf';
import type { Study } from '../engine/study';
import { beyondRows, type BeyondRow, type Caution } from '../engine/tasks/beyondAccuracy';
import { formatGain } from '../io/write/numbers';
import type { DataTable } from '../io/write/table';
import type { Section, SectionReport } from './section';

export interface BeyondReport extends SectionReport {
  rows: BeyondRow[];
  /** Those that the data allows, each with its definition and the best value that any row has. */
  measures: { id: BeyondMeasure; definition: string; best: number | undefined }[];
  /** The table with plain numbers. */
  exact: DataTable;
}

export const formatPercent = (share: number): string => `${format('.1f')(100 * share)} %`;

/** What lists hold, whether or not it was a hit. Its rows are the policies that the request names. */
export const beyondAccuracySection: Section<BeyondRow[], BeyondReport> = {
  numbers: (study, { more = [] }) => beyondRows(study, more),
  write(study, rows) {
    const noun = genresOf(study.dataset)?.noun;
    const measures = beyondMeasures.flatMap((id) => {
      const { lowerIsBetter } = beyondMeasure(id);
      const values = rows.flatMap((row) => row.values[id] ?? []);
      const definition = beyondMeasure(id).definition(noun) + (lowerIsBetter ? ' Lower is better.' : '');
      const best = greatest(values, (value) => (lowerIsBetter ? -value : value));
      return values.length ? [{ id, definition, best }] : [];
    });
    const table = (write: (value: number, id: BeyondMeasure) => string | number): DataTable => ({
      columns: ['Policy', ...measures.map(({ id }) => id)],
      rows: rows.map(({ policy, values }) => [
        policyLabel(study, policy),
        ...measures.map(({ id }) => (values[id] === undefined ? '' : write(values[id], id))),
      ]),
    });
    const shown = table((value, id) => (beyondMeasure(id).share ? formatPercent(value) : value.toFixed(3)));
    return {
      heading: 'What else do the lists do?',
      paragraphs: [`Of the scored users’ top ${study.settings.n}, whether or not they held a hit.`],
      tables: [{ ...shown, note: measures.map(({ id, definition }) => `${id}: ${definition}`).join('\n') }],
      rows,
      measures,
      exact: table((value) => value),
    };
  },
};

/** A smaller rise than this is called none. */
const leastGain = 0.02;

const [and, or] = (['conjunction', 'disjunction'] as const).map(
  (type) => new Intl.ListFormat('en-GB', { type }),
);

/** What moving from the boldest b to a more cautious one gains and costs, in one sentence. */
export function describeCaution(study: Study, { trace: { along, safer } }: Caution): string {
  const [boldest] = along;
  function rise(measure: 'diversity' | 'coverage') {
    const gain = boldest[measure] ? max(along, (point) => point[measure])! / boldest[measure] - 1 : 0;
    return gain >= leastGain && `${measure} up to ${formatGain(gain)}`;
  }
  const goods = Object.entries({
    variety: rise('diversity'),
    reach: rise('coverage'),
    safety:
      safer &&
      `users with no hit down from ${formatPercent(boldest.noHit)} to ${formatPercent(along[safer].noHit)}`,
  });
  const bought = goods.flatMap(([name, figure]) => (figure ? `${name} (${figure})` : []));
  const missing = or.format(goods.flatMap(([name, figure]) => (figure ? [] : name)));
  const gains = bought.length ? `${and.format(bought)}${missing && `, but no ${missing}`}` : `no ${missing}`;
  const change = boldest.accuracy ? along.at(-1)!.accuracy / boldest.accuracy - 1 : 0;
  return `Here caution buys ${gains}; from the boldest b to the most cautious, ${choosingMeasure(study)} changes by ${formatGain(change)}.`;
}
