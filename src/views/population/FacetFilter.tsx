import { memo } from 'react';
import type { Facet } from '../../core/data/facets';
import { Outcome, scoredIn } from '../../core/measures/outcomes';
import { countOutcomes } from '../../core/plan/standing';
import type { Frame } from '../../figures/parts/look';
import { binBoxes, FacetBars, facetHeight, facetHeightInFile } from '../../figures/population/FacetBars';
import { selectedBy, type Selection } from '../../reports/population';
import { PageFigure } from '../shared/figure/PageFigure';
import { Bins } from '../shared/figure/pointer';
import { filters } from './filters';

/** A histogram that filters the view. */
export const FacetFilter = memo(function FacetFilter(props: { facet: Facet; selection: Selection }) {
  const { facet, selection } = props;
  const { bins, shares } = filters.use();
  const { name, labels, binOf, ordered } = facet;
  const chosen = Object.hasOwn(bins, name) ? bins[name] : [];
  const choose = (next: string[]) => filters.set({ bins: { ...bins, [name]: next } });
  // Its own unchosen bins keep their counts, so that there is something to extend the choice to.
  const { facets, standing, filter, outcomeNames } = selection;
  const others = selectedBy(selection, standing, { ...filter, bins: { ...bins, [name]: [] } });
  const counts = countOutcomes(standing.outcomes, binOf, labels.length, others);

  const bars = { facet, counts, chosen, outcomeNames, shares };
  const draw = (frame: Frame) => <FacetBars frame={frame} {...bars} />;
  const binsIn = (frame: Frame) =>
    binBoxes(frame, facet).map((box, bin) => ({
      box,
      label: labels[bin],
      said: `${name} ${ordered ? 'from ' : ''}${labels[bin]}`,
      title: outcomeNames.map((outcome, k) => `${outcome}: ${counts[bin][k]}`).join(', '),
    }));

  return (
    <PageFigure
      id={`facet-${name}`}
      title={`Users by ${name.toLowerCase()}`}
      heading={<h3 className="clip">{name}</h3>}
      height={facetHeight(facet) * (ordered && facets.length < 3 ? 2.4 : 1)}

      heightInFile={facetHeightInFile(facet)}
      draw={draw}
      live={(frame) => (
        <Bins bins={binsIn(frame)} chosen={chosen} onChoose={choose} runs={ordered}>
          {draw(frame)}
        </Bins>
      )}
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
