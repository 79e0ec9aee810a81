import { formatFineShare } from '../../core/numbers';
import { popularStop } from '../../core/plan/mixes';
import { optimumAt } from '../../core/portfolio/path';
import type { Domain, Frame } from '../../figures/parts/look';
import type { Point } from '../../figures/parts/placeLabels';
import { itemSpots, MixPlot } from '../../figures/plane/MixPlot';
import { layOutMixes, mixNumbers, statedPath, type MixView } from '../../figures/plane/mixView';
import { pointOf } from '../../figures/plane/plane';
import { usePlan } from '../shared/analysis';
import { IconButton } from '../shared/controls/Icon';
import { bNearest, distanceTo } from '../shared/figure/dragOptimum';
import { PageFigure } from '../shared/figure/PageFigure';
import { PlaneSurface } from '../shared/figure/PlaneSurface';
import { Tooltip } from '../shared/figure/Tooltip';
import { useZoom } from '../shared/figure/useZoom';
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
  const [domain, onDomain] = useZoom(home);
  const emphasis = useTouredPart();

  function live(frame: Frame) {
    const chart = layOutMixes(frame, domain);
    const items = itemSpots(chart, view).map((spot) => ({ ...spot, key: String(spot.candidate.item) }));
    const path = view.frontiers && statedPath(view, view.frontiers.mixes);
    const onDrag = (to: Point) =>
      dragTo(
        distanceTo(chart, optimumAt(path!, popularStop), to) < frame.size / 2
          ? popularStop
          : bNearest(chart, path!, to, { b, span, steps: 400 }),
      );
    const pointed = items.find(({ candidate }) => candidate.item === lit);
    return (
      <PlaneSurface
        chart={chart}
        domain={domain}
        onDomain={onDomain}
        handles={[
          ...(path ? [{ key: 'best mix', ...pointOf(chart, optimumAt(path, b)), onDrag }] : []),
          ...items,
        ]}
        onPoint={(key) => onLight(items.find((item) => item.key === key)?.candidate.item)}
      >
        <MixPlot frame={frame} view={view} domain={domain} b={b} lit={lit} emphasis={emphasis} />
        {pointed && (
          <Tooltip frame={frame} at={pointed}>
            <b>{view.titles[pointed.candidate.item]}</b>
            <div className="aside">
              Chance of a hit: {formatFineShare(Math.min(0.99, view.calibration.level * pointed.candidate.p))}
            </div>
          </Tooltip>
        )}
      </PlaneSurface>
    );
  }

  return (
    <PageFigure
      id="risk-plot"
      title="Reward and risk"
      heading={note ? <p className="aside">{note}</p> : heading}
      caption={note}
      draw={(frame) => <MixPlot frame={frame} view={view} domain={domain} b={b} />}
      live={live}
      data={() => mixNumbers(view, b)}
      tools={
        domain !== home && (
          <IconButton icon="fit" label="Fit to the items and optima" onClick={() => onDomain(home)} />
        )
      }
    />
  );
}
