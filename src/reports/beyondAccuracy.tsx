import { minIndex } from 'd3';
import { genresOf } from '../core/data/items';
import type { DataTable } from '../core/dataTable';
import { beyondMeasure, beyondMeasures } from '../core/measures/beyondAccuracy';
import { formatFineShare, listed, percentFormat } from '../core/numbers';
import { bGrid } from '../core/plan/alongB';
import { formatB } from '../core/plan/mixes';
import { beyondRows, varietyAlongB, type BeyondRow, type Variety } from '../engine/items/beyondAccuracy';
import { isPersonal, labelOf } from '../engine/models/listIds';
import { autoPolicy } from '../engine/plan/auto';
import { plan, type Plan } from '../engine/plan/plan';
import { choosingMeasure } from '../engine/protocols/protocolOf';
import { gather } from '../engine/runtime/task';
import { comparedModels, plainPolicy } from '../engine/scores/plain';
import { policyLabel } from '../engine/scores/policy';
import { followsPaper } from '../engine/study';
import { TradeOffs, tradeOffsHeight } from '../figures/items/TradeOffs';
import { formatShort } from '../figures/parts/chart';
import { advises, text, type Section } from './section';

/** What the lists of the table of models hold, whether or not it was a hit. */
export const beyondAccuracySection: Section<BeyondRow[]> = {
  id: 'beyond-accuracy',
  title: 'What else do the lists do?',
  about: 'Reach, novelty and variety, for each model.',
  level: 'further',
  applies: advises,
  numbers: (study, { more = [], ...choice }) =>
    beyondRows(study, [...[...comparedModels(study), ...more].map(plainPolicy), autoPolicy(choice)]),
  write(study, rows) {
    const noun = genresOf(study.dataset)?.noun;
    const measures = beyondMeasures
      .filter((id) => rows.some(({ values }) => values[id] !== undefined))
      .map((id) => ({ id, ...beyondMeasure(id) }));
    const table = (exact: boolean): DataTable => ({
      columns: ['Policy', ...measures.map(({ id }) => id)],
      rows: rows.map(({ policy, values }) => [
        policyLabel(study, policy),
        ...measures.map(({ id, share }) => {
          const value = values[id];
          return value === undefined || exact
            ? (value ?? '')
            : share
              ? formatFineShare(value)
              : value.toFixed(3);
        }),
      ]),
    });
    return {
      blocks: [
        text(`Of the scored users’ top ${study.settings.n}, whether or not they held a hit.`),
        { kind: 'table', id: 'beyond-accuracy', title: 'Measures beyond accuracy', table },
        ...measures.map((each) =>
          text(
            `${each.id}: ${each.definition(noun)}${each.lowerIsBetter ? ' Lower is better.' : ''}`,
            'aside',
          ),
        ),
      ],
    };
  },
};

const varietyTitles = { diversity: 'Diversity', coverage: 'Coverage', noHit: 'Users with no hit' };

/** What b does to the served lists besides their hits. */
export const varietySection: Section<{ trace: Variety; plan: Plan }> = {
  id: 'caution',
  title: 'What does caution cost in variety?',
  about: 'Accuracy against variety, reach and misses, along b.',
  level: 'experiment',
  applies: (study) => advises(study) && !followsPaper(study),
  numbers: (study, choice) => gather({ trace: varietyAlongB(study), plan: plan(study, choice) }),
  write(study, { trace, plan }) {
    const column = (key: keyof Variety['along'][number], title: string) => ({
      title,
      format: key === 'coverage' || key === 'noHit' ? percentFormat('~%') : undefined,
      along: trace.along.flatMap((point) => point[key] ?? []),
      plain: trace.plain.map((point) => point[key] ?? 0),
    });
    const accuracy = column('accuracy', choosingMeasure(study));
    const measures = Object.entries(varietyTitles)
      .map(([key, title]) => column(key as keyof typeof varietyTitles, title))
      .filter(({ along }) => along.length === bGrid.length);
    const columns = [accuracy, ...measures];
    const models = comparedModels(study).map((id) => ({
      name: labelOf(study, id),
      tone: isPersonal(id) ? ('muted' as const) : ('popular' as const),
    }));
    const step = minIndex(bGrid, (each) => Math.abs(Math.log(each / plan.b)));
    const changes = columns.map(
      ({ title, along }) => `${title} from ${formatShort(along[0])} to ${formatShort(along[step])}`,
    );
    return {
      blocks: [
        text(`From fully personal lists to b = ${formatB(bGrid[step])}: ${listed(changes)}.`),
        {
          kind: 'figure',
          id: 'caution',
          title: 'Variety along b',
          caption: `The line holds the served lists along b, with a ring at b = ${formatB(bGrid[step])}. Points are the models’ plain lists.`,
          height: (width) => tradeOffsHeight(width, measures.length),
          draw: (frame) => (
            <TradeOffs frame={frame} accuracy={accuracy} measures={measures} models={models} step={step} />
          ),
          data: () => ({
            columns: ['List', 'b', ...columns.map(({ title }) => title)],
            rows: [
              ...bGrid.map((each, k) => ['Served', formatB(each), ...columns.map(({ along }) => along[k])]),
              ...models.map(({ name }, k) => [name, '', ...columns.map(({ plain }) => plain[k])]),
            ],
          }),
        },
      ],
    };
  },
};
