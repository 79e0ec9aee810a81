import './beyond.css';
import { format, minIndex } from 'd3';
import { cautionPool } from '../../core/policies/caution';
import { describeProtocol } from '../../reports/caption';
import { comparedModels } from '../../engine/policies/plain';
import { choosingMeasure } from '../../engine/protocolOf';
import { isPersonal, labelOf, listOn, unitsOf, type Study } from '../../engine/study';
import { caution, type Caution as Traced } from '../../engine/tasks/beyondAccuracy';
import { TradeOffs, tradeOffsHeight } from '../../figures/items/TradeOffs';
import { formatShort } from '../../figures/parts/chart';
import { describeCaution, formatPercent } from '../../reports/beyondAccuracy';
import { useTask } from '../../state/useTask';
import { setSettings, useView } from '../../state/view';
import { PageFigure } from '../shared/PageFigure';
import { rangeAround, RiskSlider } from '../shared/RiskSlider';
import { WhenReady } from '../shared/Waiting';

/** What b buys besides accuracy. */
export function Caution({ study: asked }: { study: Study }) {
  return (
    <WhenReady outcome={useTask(caution, asked)}>
      {(traced, [study]) => <AlongB study={study} traced={traced} />}
    </WhenReady>
  );
}

const percentTick = (share: number) => `${format('~g')(100 * share)} %`;

function AlongB({ study, traced }: { study: Study; traced: Traced }) {
  const { grid, trace } = traced;
  const { n } = study.settings;
  const b = useView(({ settings }) => settings.b) ?? traced.defaultB;
  const step = minIndex(grid, (each) => Math.abs(Math.log(each / b)));
  const column = (key: keyof Traced['trace']['along'][number], title: string, share = false) => ({
    title,
    format: share ? percentTick : undefined,
    write: share ? formatPercent : formatShort,
    along: trace.along.flatMap((point) => point[key] ?? []),
    plain: trace.plain.map((point) => point[key] ?? 0),
  });
  const accuracy = column('accuracy', choosingMeasure(study));
  const measures = [
    column('diversity', 'Diversity'),
    column('coverage', 'Coverage', true),
    column('noHit', 'Users with no hit', true),
  ].filter(({ along }) => along.length === grid.length);
  const columns = [accuracy, ...measures];
  const models = comparedModels(study).map((id) => ({
    name: labelOf(study, id),
    tone: isPersonal(id) ? ('muted' as const) : ('popular' as const),
  }));
  const model = labelOf(study, listOn(study, 'personalized'));
  const method = `On the line, each user’s ${n} items are picked from ${model}’s top ${cautionPool(n)} for reward less b × risk squared, by the ${unitsOf(study).estimator}. Points are the models’ plain lists. Safety means reliably fewer users with no hit.`;
  return (
    <div className="stack caution">
      <p>{describeCaution(study, traced)}</p>
      <RiskSlider
        b={b}
        range={rangeAround(traced.middleB)}
        onChange={(next) => setSettings({ b: next })}
        onReset={() => setSettings({ b: null })}
      />
      <PageFigure
        id="caution"
        title="What caution buys"
        heading={
          <p className="aside">
            <b className="personalized">○ Nearest traced b, {formatShort(grid[step])}:</b>{' '}
            {columns.map(({ title, write, along }) => `${title} ${write(along[step])}`).join(' · ')}
          </p>
        }
        height={(width) => tradeOffsHeight(width, measures.length)}
        caption={`What caution buys. ${method} The ring is at b = ${formatShort(grid[step])}. ${describeProtocol(study)}`}
        draw={(frame) => (
          <TradeOffs frame={frame} accuracy={accuracy} measures={measures} models={models} step={step} />
        )}
        data={() => ({
          columns: ['List', 'b', ...columns.map(({ title }) => title)],
          rows: [
            ...grid.map((each, k) => [`Picked from ${model}`, each, ...columns.map(({ along }) => along[k])]),
            ...models.map(({ name }, k) => [name, '', ...columns.map(({ plain }) => plain[k])]),
          ],
        })}
      />
      <p className="aside">{method}</p>
    </div>
  );
}
