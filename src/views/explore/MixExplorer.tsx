import { extent } from 'd3';
import { memo, Suspense, use, useMemo, useState } from 'react';
import { describeWhatIf, type WhatIf } from '../../core/data/history';
import { hitsAmong } from '../../core/measures/measures';
import { mixOf, ownCount, popularStop, servedAt, type Mix } from '../../core/plan/mixes';
import type { Candidate } from '../../core/plan/tracking';
import type { MixPlane } from '../../engine/plan/plane';
import { whatIf } from '../../engine/plan/whatIf';
import type { Study } from '../../engine/study';
import type { Domain, Frame, Range } from '../../figures/parts/look';
import { mixDomain, mixViewOf, toneOf, type MixView } from '../../figures/plane/mixView';
import { layOutPlaces, PlacesAlongB, placesHeight, tenures } from '../../figures/plane/PlacesAlongB';
import { describeMix, placesHeadline } from '../../reports/plan';
import { why } from '../../state/why';
import { useAnalysis, usePlan, useSlowTask } from '../shared/analysis';
import { PageFigure } from '../shared/figure/PageFigure';
import { later } from '../shared/later';
import { SlidingRow, Tick } from '../shared/RankedList';
import { Stale } from '../shared/stale';
import { ToneMark } from '../shared/ToneMark';
import { Failure } from '../shared/Waiting';
import { AlongSlider } from './AlongSlider';
import css from './explore.module.css';
import { Answer, Layout } from './Layout';
import { LiveMixPlot, type Shown } from './LiveMixPlot';
import { WithTerms } from './terms';
import { Tour } from './Tour';
import { useWhatIf } from './useWhatIf';

const Why = memo(later(async () => (await import('./Why')).Why));

/** Axes that hold all the plots, so that they move little as a history changes. */
function around(views: MixView[]): Domain {
  const domains = views.filter(({ frontiers }, k) => frontiers || !k).map(mixDomain);
  const [x, y] = (['x', 'y'] as const).map((axis) => extent(domains.flatMap((each) => each[axis])) as Range);
  return { x, y };
}

const imagine = (study: Study, user: number, change?: WhatIf) => change && whatIf(study, user, change);

/** How personal should this user's list be? Only the parts that follow b read it, so that a drag draws nothing else again. */
export function MixExplorer({ user }: { user: number }) {
  const { study, mixes, calibration } = useAnalysis<MixPlane>();
  const change = useWhatIf(user);
  const { value, args, stale, error } = useSlowTask(imagine, user, change);
  const imagined = args?.[0] === study && args[1] === user ? value : undefined;
  const { view, home } = useMemo(() => {
    const viewOf = (mix: Mix) => mixViewOf(mix, calibration, study.dataset.titles);
    const real = viewOf(mixOf(mixes, user));
    const shown = imagined ? viewOf(mixOf(imagined.mixes, 0)) : real;
    return { view: shown, home: around([real, shown]) };
  }, [mixes, user, calibration, study, imagined]);
  const [lit, onLight] = useState<number>();
  const shared = { view, lit, onLight, note: imagined && `${describeWhatIf(args![2]!)}.` };
  const waiting = Boolean(change) && !error && (stale || !imagined);
  return (
    <Stale value={use(Stale) || waiting}>
      <Layout
        user={user}
        busy={waiting}
        plot={
          <>
            <LiveMixPlot {...shared} home={home} />
            <Tour />
          </>
        }
        figures={view.frontiers && <Places {...shared} />}
      >
        {error ? <Failure error={error} /> : <Served user={user} {...shared} />}
      </Layout>
    </Stale>
  );
}

function Served({ user, view, note, lit, onLight }: Shown & { user: number }) {
  const { study, heldOut } = useAnalysis();
  const { plan, b } = usePlan();
  const { itemIds, userIds } = study.dataset;
  const places = servedAt(view.mix, b);
  const own = ownCount(places);
  const asked = why.use();
  const chosen =
    !note && asked.user === userIds[user]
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
        aria-disabled={Boolean(note) || undefined}
        title={note ? undefined : 'Why this?'}
        onClick={() =>
          note || why.set({ user: userIds[user], item: candidate === chosen ? undefined : itemIds[item] })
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
        note={note}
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
function Places({ view, note, lit, onLight }: Shown) {
  const { b, range, dragTo } = usePlan();
  const draw = (frame: Frame, item?: number) => (
    <PlacesAlongB frame={frame} view={view} domain={range} b={b} lit={item} />
  );
  return (
    <PageFigure
      id="along-b"
      title="Who holds each place along b"
      heading={<h3>Who holds each place along b</h3>}
      caption={note}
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
