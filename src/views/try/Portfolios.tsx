import { mean } from 'd3';
import { useMemo, useState } from 'react';
import * as v from 'valibot';
import type { UserPortfolios } from '../../core/policies/userCase';
import { risk } from '../../core/portfolio/moments';
import { riskAversionLimits } from '../../engine/settings/settings';
import type { Domain } from '../../figures/parts/look';
import { fitDomain, itemMoments } from '../../figures/plane/lists';
import { plottedLists } from '../../figures/plane/plotted';
import { defineViewPart } from '../../state/viewPart';
import { LiveRiskPlot } from '../shared/figure/LiveRiskPlot';
import { RankedList } from '../shared/RankedList';
import { rangeAround, RiskSlider } from '../shared/controls/RiskSlider';
import css from './try.module.css';

const [leastB, mostB] = riskAversionLimits;

/** Preference scores are not in the unit of the other views' rewards, so b is this view's own. */
const section = defineViewPart<{ b: number | null }>(
  'try',
  v.object({ b: v.nullable(v.pipe(v.number(), v.minValue(leastB), v.maxValue(mostB))) }),
  { b: null },
);

const names = { personalized: 'Yours', popular: 'Popular' };
const units = { estimator: 'your answers', reward: 'preference score', offset: 0, factor: 1 };

/** The b at which the risk σ of a typical item, before any answer, costs σ of reward. */
function neutralB({ popular }: UserPortfolios): number {
  const sigma = mean(itemMoments(popular), risk);
  return sigma ? Number((1 / sigma).toPrecision(2)) : 1;
}

/** The visitor's two lists, on the plane and by rank. `start` is how they stood before the first answer. */
export function Portfolios({
  start,
  now,
  titles,
}: {
  start: UserPortfolios;
  now: UserPortfolios;
  titles: string[];
}) {
  const [lit, setLit] = useState<string>();
  const defaultB = neutralB(start);
  const { lists, home } = useMemo(() => {
    const lists = plottedLists(now, names, titles);
    // With the starting point in view the axes stay nearly still, and the risks are seen to shrink.
    const { x, y } = fitDomain([...plottedLists(start, names, titles), ...lists], defaultB);
    return { lists, home: { x: [0, x[1]], y } satisfies Domain };
  }, [start, now, titles, defaultB]);
  const b = section.use().b ?? defaultB;
  const range = rangeAround(defaultB);
  const setB = (next: number | null) => section.set({ b: next });
  const lighting = { lit, onLight: setLit };
  return (
    <>
      <div className={css.lists}>
        {lists.map((list) => (
          <RankedList key={list.tone} list={list} b={b} {...lighting} />
        ))}
      </div>
      <div className={css.plane}>
        <LiveRiskPlot
          heading={
            <p className="aside">
              Both lists, valued for you. Here risk is doubt about your taste: answers shrink it for the items
              that they bear on, and bring in new items that are less certain.
            </p>
          }
          lists={lists}
          units={units}
          home={home}
          b={b}
          range={range}
          onB={setB}
          {...lighting}
        />
        <RiskSlider b={b} range={range} onChange={setB} onReset={() => setB(null)} />
      </div>
    </>
  );
}
