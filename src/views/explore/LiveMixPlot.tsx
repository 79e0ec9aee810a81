import { formatFineShare } from '../../core/numbers';
import { popularStop } from '../../core/plan/mixes';
import { optimumAt } from '../../core/portfolio/path';
import type { Chart } from '../../figures/parts/chart';
import type { Domain } from '../../figures/parts/look';
import type { Point } from '../../figures/parts/placeLabels';
import { itemSpots, MixPlot } from '../../figures/plane/MixPlot';
import { layOutMixes, mixNumbers, statedPath, type MixView } from '../../figures/plane/mixView';
import { pointOf } from '../../figures/plane/plane';
import { usePlan } from '../shared/analysis';
import { bNearest, distanceTo } from '../shared/figure/dragOptimum';
import { LivePlane } from '../shared/figure/LivePlane';
import { useTouredPart } from './Tour';
import { showTourStep } from './tourState';

export interface Shown {
  view: MixView;
  /** In a what-if, the words that say so. */
  note: string | undefined;
  lit: number | undefined;
  onLight: (item: number | undefined) => void;
}

const heading = (
  <button type="button" className="link" onClick={() => showTourStep(0)}>
    How to read this
  </button>
);

/** The plane against the popular list, with the best mix draggable along its frontier. */
export function LiveMixPlot({ view, note, home, lit, onLight }: Shown & { home: Domain }) {
  const { b, range: span, dragTo } = usePlan();
  const emphasis = useTouredPart();

  function handles(chart: Chart) {
    if (!view.frontiers) return [];
    const path = statedPath(view, view.frontiers.mixes);
    const onDrag = (to: Point) =>
      dragTo(
        distanceTo(chart, optimumAt(path, popularStop), to) < chart.frame.size / 2
          ? popularStop
          : bNearest(chart, path, to, { b, span, steps: 400 }),
      );
    const items = itemSpots(chart, view).map(({ candidate: { item, p }, ...spot }) => ({
      ...spot,
      key: String(item),
      title: view.titles[item],
      about: () => `Chance of a hit: ${formatFineShare(Math.min(0.99, view.calibration.level * p))}`,
    }));
    return [{ key: 'best mix', ...pointOf(chart, optimumAt(path, b)), onDrag }, ...items];
  }

  return (
    <LivePlane
      heading={note ? <p className="aside">{note}</p> : heading}
      caption={note}
      home={home}
      layOut={layOutMixes}
      draw={(frame, domain, live) => (
        <MixPlot {...{ frame, view, domain, b }} {...(live && { lit, emphasis })} />
      )}
      handles={handles}
      lit={String(lit)}
      onLight={(key) => onLight(key === undefined ? key : Number(key))}
      data={() => mixNumbers(view, b)}
    />
  );
}
