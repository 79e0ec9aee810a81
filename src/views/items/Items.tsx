import { useMemo } from 'react';
import { selectItems } from '../../core/data/itemFacets';
import { counted } from '../../core/numbers';
import { sides } from '../../core/portfolio/switch';
import { exposures as exposuresOf, type Exposures } from '../../engine/items/exposure';
import { labelOf, listOn } from '../../engine/models/listIds';
import type { Study } from '../../engine/study';
import { describeProtocol } from '../../reports/caption';
import { describeExposure } from '../../reports/items';
import { describeSplit } from '../../reports/wording';
import { useStudy } from '../../state/useStudy';
import { useTask } from '../../state/useTask';
import { setSettings } from '../../state/view';
import { ListField } from '../settings/ListField';
import { WhenReady } from '../shared/Waiting';
import { choices } from './choices';
import { ExposureFigure } from './ExposureFigure';
import { FacetShares } from './FacetShares';
import { ItemCard } from './ItemCard';
import css from './items.module.css';
import { ItemTable } from './ItemTable';

const numbersOf = (study: Study, alone: boolean) =>
  exposuresOf(study, ...sides.slice(0, alone ? 1 : 2).map((side) => listOn(study, side)));

/** What gets recommended, and what never does? */
export function Items() {
  const asked = useStudy()!;
  const { alone = false } = choices.use();
  const outcome = useTask(numbersOf, asked, alone);

  return (
    <div className={`with-side ${css.itemsView}`}>
      <div className={`row ${css.modelChoice}`}>
        <ListField study={asked} side="personalized" label="Model" />
        <ListField<'none'>
          study={asked}
          side="popular"
          label="Beside"
          value={alone ? 'none' : listOn(asked, 'popular')}
          options={[['none', 'Nothing']]}
          onChange={(baseline) => {
            choices.set({ alone: baseline === 'none' || undefined });
            if (baseline !== 'none') setSettings({ baseline });
          }}
        />
        {outcome.value && (
          <span className="aside">
            The top {asked.settings.n} of {counted(outcome.value.users.length, 'scored user')};{' '}
            {describeSplit(asked)}.
          </span>
        )}
      </div>
      <WhenReady outcome={outcome}>
        {(exposures, [study]) =>
          exposures.users.length ? (
            <Catalogue study={study} exposures={exposures} />
          ) : (
            <p className="waiting">
              No user has a liked item in the test data, so there are no lists to count.
            </p>
          )
        }
      </WhenReady>
    </div>
  );
}

function Catalogue({ study, exposures }: { study: Study; exposures: Exposures }) {
  const { bins, item: id } = choices.use();
  const { candidates, facets } = exposures;
  const shared = useMemo(
    () => ({
      study,
      exposures,
      series: exposures.models.map((model, k) => ({
        ...model,
        name: labelOf(study, model.id),
        tone: sides[k],
      })),
      source: `The top ${study.settings.n} of ${counted(exposures.users.length, 'scored user')}. ${describeProtocol(study)}`,
    }),
    [study, exposures],
  );
  const { headline, details } = useMemo(() => describeExposure(study, exposures), [study, exposures]);
  const selected = useMemo(() => selectItems(candidates, facets, bins ?? {}), [candidates, facets, bins]);
  const item = useMemo(() => (id === undefined ? -1 : study.dataset.itemIds.indexOf(id)), [study, id]);
  return (
    <>
      <div className={`stack ${css.overview}`}>
        <header>
          <h2>{headline}</h2>
          <p>{details}</p>
        </header>
        <ExposureFigure {...shared} selected={selected} current={item} />
        <ItemTable {...shared} selected={selected} current={item} />
      </div>
      <div className="stack">
        {item >= 0 && <ItemCard key={item} {...shared} item={item} />}
        <section className="stack" aria-label="Filters">
          <p className="aside">
            Bars are shares of the likes, and marks are shares of the places in lists: a mark short of its
            bar’s end is under-served. Click or drag across rows to filter.
          </p>
          {facets.map((facet) => (
            <FacetShares key={facet.name} {...shared} facet={facet} />
          ))}
        </section>
      </div>
    </>
  );
}
