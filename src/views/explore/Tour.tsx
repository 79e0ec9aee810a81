import { useEffect, useRef } from 'react';
import type { MixPart } from '../../figures/plane/MixPlot';
import { IconButton } from '../shared/controls/Icon';
import { openLesson } from '../shared/controls/Term';
import { showTourStep, useTourStep } from './tourState';
import css from './tour.module.css';
import exploreCss from './explore.module.css';

/** Each step, and the part of the plot that it leaves lit. */
const steps: { title: string; part?: MixPart; text: string }[] = [
  {
    title: 'Start from the popular list',
    part: 'origin',
    text: 'It is what everyone gets unless there is a reason for more, so it lies at zero. Higher means more hits than it has. Farther right means more risk of a surprise, good or bad.',
  },
  {
    title: 'Each mark is an item',
    part: 'items',
    text: 'Circles are this user’s own items, and squares are popular ones. Each lies where a list would that staked every place on it: the likelier a hit, the higher. The filled ones are served.',
  },
  {
    title: 'Mixing lowers the risk',
    part: 'frontiers',
    text: 'Each curve holds the best ways to share out the places. The wide one may use both kinds of item, so it runs from the popular list to the user’s own, above the other two.',
  },
  {
    title: 'Your caution picks one mix',
    part: 'optimum',
    text: 'Along the dashed line, all points are equally good at this risk aversion b. It touches the curve at the best mix. The items with the largest shares there make the served list: the diamond.',
  },
  {
    title: 'Now move b',
    text: 'Drag the slider toward cautious, and the popular items take their places back, one by one. Then try another user, or see in Results what caution buys over all users.',
  },
];

export const useTouredPart = (): MixPart | undefined =>
  useTourStep(({ step }) => (step === undefined ? undefined : steps[step].part));

/** A few steps through the live plot, which stays usable throughout. */
export function Tour() {
  const { step } = useTourStep();
  const next = useRef<HTMLButtonElement>(null);
  const touring = step !== undefined;
  useEffect(() => {
    if (!touring) return;
    const opener = document.activeElement as HTMLElement | null;
    next.current?.focus({ preventScroll: true });
    // On a phone the tour lies under the plot, and both must be in sight.
    next.current?.closest(`.${exploreCss.plot}`)?.scrollIntoView({ block: 'end' });
    return () => opener?.focus({ preventScroll: true });
  }, [touring]);
  if (!touring) return null;
  const last = step === steps.length - 1;
  return (
    <section
      className={`${css.tour} stack`}
      aria-label="How to read this"
      onKeyDown={({ key }) => key === 'Escape' && showTourStep(undefined)}
    >
      <div aria-live="polite">
        <h3>{steps[step].title}</h3>
        <p>{steps[step].text}</p>
      </div>
      <div className="row">
        <span className="aside">
          {step + 1} of {steps.length}
        </span>
        {last && (
          <button type="button" className="link" onClick={() => openLesson('tracking-error')}>
            Learn the theory
          </button>
        )}
        <button type="button" className="quiet" disabled={!step} onClick={() => showTourStep(step - 1)}>
          Back
        </button>
        <button
          ref={next}
          type="button"
          className="primary"
          onClick={() => showTourStep(last ? undefined : step + 1)}
        >
          {last ? 'Done' : 'Next'}
        </button>
      </div>
      <IconButton icon="close" label="End the tour" onClick={() => showTourStep(undefined)} />
    </section>
  );
}
