import { memo, useRef, type PointerEvent } from 'react';
import type { Facet } from '../../core/data/facets';
import { Outcome, scoredIn } from '../../core/measures/outcomes';
import { countOutcomes } from '../../core/plan/standing';
import { contains } from '../../figures/parts/chart';
import type { Frame } from '../../figures/parts/look';
import { binBoxes, FacetBars, facetHeight, facetHeightInFile } from '../../figures/population/FacetBars';
import { selectedBy } from '../../reports/population';
import { PageFigure } from '../shared/figure/PageFigure';
import { pointerPlace } from '../shared/figure/PlaneSurface';
import { filters } from './filters';
import type { Selection } from './selection';

/** A histogram that filters: a click adds or drops a bin, and a drag chooses a run of them. */
export const FacetFilter = memo(function FacetFilter({
  facet,
  selection,
}: {
  facet: Facet;
  selection: Selection;
}) {
  const { bins, shares } = filters.use();
  const { name, labels, binOf, ordered } = facet;
  const chosen = Object.hasOwn(bins, name) ? bins[name] : [];
  const choose = (next: string[]) => filters.set({ bins: { ...bins, [name]: next } });
  const brush = useRef<{ from: number; moved: boolean }>(undefined);

  // Its own unchosen bins keep their counts, so that there is something to extend the choice to.
  const { facets, standing, filter, outcomeNames } = selection;
  const others = selectedBy(selection, standing, { ...filter, bins: { ...bins, [name]: [] } });
  const counts = countOutcomes(standing.outcomes, binOf, labels.length, others);

  const draw = (frame: Frame) => (
    <FacetBars
      frame={frame}
      facet={facet}
      counts={counts}
      chosen={chosen}
      outcomeNames={outcomeNames}
      shares={shares}
    />
  );

  function live(frame: Frame) {
    const boxes = binBoxes(frame, facet);
    function follow(event: PointerEvent) {
      const { x, y } = pointerPlace(event, event.currentTarget);
      const bin = boxes.findIndex((box) => contains(box, x, y));
      if (event.type === 'pointerdown') brush.current = { from: bin, moved: false };
      const from = brush.current?.from ?? -1;
      if (!event.buttons || !ordered || bin < 0 || from < 0 || (bin === from && !brush.current?.moved))
        return;
      brush.current = { from, moved: true };
      const run = labels.slice(Math.min(from, bin), Math.max(from, bin) + 1);
      if (run.join() !== chosen.join()) choose(run);
    }
    function toggle(label: string, byPointer: boolean) {
      if (!(byPointer && brush.current?.moved))
        choose(chosen.includes(label) ? chosen.filter((other) => other !== label) : [...chosen, label]);
    }
    return (
      <div
        className="bins"
        onPointerDown={follow}
        onPointerMove={follow}
        onPointerLeave={() => (brush.current = undefined)}
      >
        {draw(frame)}
        {boxes.map(({ left, top, right, bottom }, bin) => (
          <button
            key={labels[bin]}
            type="button"
            aria-label={`${name} ${ordered ? 'from ' : ''}${labels[bin]}`}
            aria-pressed={chosen.includes(labels[bin])}
            title={outcomeNames.map((outcome, k) => `${outcome}: ${counts[bin][k]}`).join(', ')}
            style={{ left, top, width: right - left, height: bottom - top }}
            onClick={({ detail }) => toggle(labels[bin], detail > 0)}
          />
        ))}
      </div>
    );
  }

  return (
    <PageFigure
      id={`facet-${name}`}
      title={`Users by ${name.toLowerCase()}`}
      heading={<h3 className="clip">{name}</h3>}
      height={facetHeight(facet) * (ordered && facets.length < 3 ? 2.4 : 1)}

      heightInFile={facetHeightInFile(facet)}
      draw={draw}
      live={live}
      data={() => ({
        columns: [
          ordered ? `${name} from` : name,
          ...outcomeNames,
          `${outcomeNames[Outcome.popular]}, share of scored`,
        ],
        rows: labels.map((label, bin) => [
          label,
          ...counts[bin],
          scoredIn(counts[bin]) ? counts[bin][Outcome.popular] / scoredIn(counts[bin]) : '',
        ]),
      })}
    />
  );
});
