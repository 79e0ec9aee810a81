import { memo, Suspense, useMemo, useState } from 'react';
import { hitsAmong } from '../../core/measures/measures';
import { mixOf, ownCount, popularStop, servedAt } from '../../core/plan/mixes';
import type { Candidate } from '../../core/plan/tracking';
import type { MixPlane } from '../../engine/plan/plane';
import type { Frame } from '../../figures/parts/look';
import { mixViewOf, toneOf, type MixView } from '../../figures/plane/mixView';
import { layOutPlaces, PlacesAlongB, placesHeight, tenures } from '../../figures/plane/PlacesAlongB';
import { describeMix, placesHeadline } from '../../reports/plan';
import { why } from '../../state/why';
import { useAnalysis, usePlan } from '../shared/analysis';
import { PageFigure } from '../shared/figure/PageFigure';
import { later } from '../shared/later';
import { SlidingRow, Tick } from '../shared/RankedList';
import { ToneMark } from '../shared/ToneMark';
import { AlongSlider } from './AlongSlider';
import css from './explore.module.css';
import { Answer, Layout } from './Layout';
import { LiveMixPlot } from './LiveMixPlot';
import { WithTerms } from './terms';
import { Tour } from './Tour';

const Why = memo(later(async () => (await import('./Why')).Why));

export interface Lighting {
  lit: number | undefined;
  onLight: (item: number | undefined) => void;
}

/** How personal should this user's list be? Only the parts that follow b read it, so that a drag draws nothing else again. */
export function MixExplorer({ user }: { user: number }) {
  const { study, mixes, calibration } = useAnalysis<MixPlane>();
  const view = useMemo(
    () => mixViewOf(mixOf(mixes, user), calibration, study.dataset.titles),
    [mixes, user, calibration, study],
  );
  const [lit, onLight] = useState<number>();
  const shared = { view, lit, onLight };
  return (
    <Layout
      user={user}
      plot={
        <>
          <LiveMixPlot {...shared} />
          <Tour />
        </>
      }
      figures={view.frontiers && <Places {...shared} />}
    >
      <Served user={user} {...shared} />
    </Layout>
  );
}

function Served({ user, view, lit, onLight }: Lighting & { user: number; view: MixView }) {
  const { study, heldOut } = useAnalysis();
  const { plan, b } = usePlan();
  const { itemIds, userIds } = study.dataset;
  const places = servedAt(view.mix, b);
  const own = ownCount(places);
  const asked = why.use();
  const chosen =
    asked.user === userIds[user]
      ? view.mix.candidates.find(({ item }) => itemIds[item] === asked.item)
      : undefined;

  function entry(candidate: Candidate) {
    const { item } = candidate;
    const [on, off] = [item, undefined].map((next) => () => onLight(next));
    return (
      <button
        type="button"
        className={css.entry}
        data-lit={item === lit || undefined}
        aria-expanded={candidate === chosen}
        title="Why this?"
        onClick={() =>
          why.set({ user: userIds[user], item: candidate === chosen ? undefined : itemIds[item] })
        }
        onPointerEnter={on}
        onPointerLeave={off}
        onFocus={on}
        onBlur={off}
      >
        <ToneMark tone={toneOf(candidate)} />
        <span>
          {view.titles[item]}
          {hitsAmong(heldOut, user, [item])[0] && <Tick />}
        </span>
      </button>
    );
  }

  return (
    <>
      <Answer
        tone={!own ? 'popular' : own < places.length ? 'text' : 'personalized'}
        headline={placesHeadline(own, places.length)}
      >
        <p className={css.sentence}>{plan && <WithTerms>{describeMix(view, plan)}</WithTerms>}</p>
      </Answer>
      <ol className={css.served} aria-label="Served list">
        {places.map(({ holder, replaced }, rank) => (
          <SlidingRow key={(replaced ?? holder).item} rank={rank} data-own={Boolean(replaced)}>
            {entry(holder)}
            {replaced && (
              <span className={css.replaced}>
                <span className="aside">in place of</span> {entry(replaced)}
              </span>
            )}
          </SlidingRow>
        ))}
      </ol>
      <Suspense>
        {chosen && (
          <Why user={user} item={chosen.item} side={chosen.personalized ? 'personalized' : 'popular'} />
        )}
      </Suspense>
    </>
  );
}

/** Who holds each place along b. A click or a drag sets b. */
function Places({ view, lit, onLight }: Lighting & { view: MixView }) {
  const { b, range, dragTo } = usePlan();
  const draw = (frame: Frame, item?: number) => (
    <PlacesAlongB frame={frame} view={view} domain={range} b={b} lit={item} />
  );
  return (
    <PageFigure
      id="along-b"
      title="Who holds each place along b"
      heading={<h3>Who holds each place along b</h3>}
      height={placesHeight(view)}
      draw={(frame) => draw(frame)}
      live={(frame) => (
        <AlongSlider
          chart={layOutPlaces(frame, view, range)}
          onB={(next) => dragTo(next > range[1] ? popularStop : next)}
          onLight={(key) => onLight(key === undefined ? key : Number(key))}
        >
          {draw(frame, lit)}
        </AlongSlider>
      )}
      data={() => ({
        columns: ['Place', 'Item', 'List', 'From b', 'To b'],
        rows: tenures(view, range).flatMap((row, place) =>
          row.map(({ holder, from, to }) => [place + 1, view.titles[holder.item], toneOf(holder), from, to]),
        ),
      })}
    />
  );
}
