import { useMemo, useState, type KeyboardEvent } from 'react';
import { countEvents } from '../../core/data/activity';
import { eventsOf, timesOf } from '../../core/data/events';
import { usersAfter } from '../../core/data/timeline';
import { counted, formatShare } from '../../core/numbers';
import { cutOf, hitRule } from '../../engine/data/timeline';
import type { Study } from '../../engine/study';
import { EventsOverTime, layOutEvents } from '../../figures/EventsOverTime';
import type { Frame } from '../../figures/parts/look';
import { formatDay } from '../../reports/wording';
import { setSettings } from '../../state/view';
import { PageFigure } from '../shared/figure/PageFigure';
import { dragging } from '../shared/figure/pointer';

const bins = 80;
const day = 86_400;

const keySteps: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -8,
  PageUp: 8,
};

/** A timeline's events, with its cut as a mark to drag. The models follow on release. */
export function CutChart({ study }: { study: Study }) {
  const { dataset, settings } = study;
  const times = timesOf(dataset)!;
  const events = useMemo(() => countEvents(eventsOf(dataset), bins), [dataset]);
  const [dragged, setDragged] = useState<number>();
  const cut = dragged ?? cutOf(study);
  const { returning, fresh, before } = useMemo(
    () => ({
      ...usersAfter(dataset, cut, hitRule(study)),
      before: times.reduce((count, time) => count + Number(time < cut), 0),
    }),
    [study, dataset, times, cut],
  );
  const [first, last] = events.domain;
  const binWidth = (last - first) / bins;
  // Whole days, where the data is long enough for that to cost nothing.
  const unit = binWidth >= day ? day : 1;
  const moveTo = (time: number) =>
    setDragged(Math.max(first + 1, Math.min(last, Math.round(time / unit) * unit)));
  function release() {
    if (dragged !== undefined) setSettings({ cutAt: dragged });
    setDragged(undefined);
  }
  const summary = `${formatShare(before / times.length)} of the events lie before the cut. After it, ${counted(returning, 'returning user')} and ${counted(fresh, 'new user')} are scored.`;
  const draw = (frame: Frame) => (
    <EventsOverTime
      frame={frame}
      description={`Events over time. ${summary}`}
      {...events}
      cut={cut}
      label={formatDay(cut)}
    />
  );

  function step(event: KeyboardEvent) {
    if (!Object.hasOwn(keySteps, event.key)) return;
    event.preventDefault();
    moveTo(cut + keySteps[event.key] * Math.max(unit, binWidth));
  }

  const live = (frame: Frame) => (
    <div
      className="scrubbed"
      role="slider"
      tabIndex={0}
      aria-label="The cut"
      aria-valuemin={first}
      aria-valuemax={last}
      aria-valuenow={cut}
      aria-valuetext={formatDay(cut)}
      {...dragging(({ x }) => moveTo(layOutEvents(frame, events).x.invert(x)))}
      onLostPointerCapture={release}
      onKeyDown={step}
      onKeyUp={release}
      onBlur={release}
    >
      {draw(frame)}
    </div>
  );

  return (
    <PageFigure
      id="timeline"
      title="Events over time"
      ignoresSliders
      heading={
        <p className="aside">
          {summary}{' '}
          {settings.cutAt === null ? (
            'Drag the cut to move it.'
          ) : (
            <button type="button" className="link" onClick={() => setSettings({ cutAt: null })}>
              Put the cut back
            </button>
          )}
        </p>
      }
      height={11}
      draw={draw}
      live={live}
      data={() => ({
        columns: ['From', 'Events'],
        rows: events.counts.map((count, bin) => [formatDay(first + bin * binWidth), count]),
      })}
    />
  );
}
