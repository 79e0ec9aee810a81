import './tour.css';
import { useEffect, useRef } from 'react';
import { isPersonal, labelOf, listOn, unitsOf, type Study } from '../../engine/study';
import type { PlotPart } from '../../figures/plane/RiskPlot';
import { IconButton } from '../shared/Icon';
import { openLesson } from '../shared/Term';
import { useAnalysis } from '../shared/analysis';
import { describeRisk } from './terms';
import { showTourStep, useTourStep } from './tourState';

function describeLists(study: Study): string {
  const [model, baseline] = [listOn(study, 'personalized'), listOn(study, 'popular')];
  const other = isPersonal(baseline)
    ? `those of ${labelOf(study, baseline)}`
    : 'what is popular with everyone';
  return `The circles are what the model ${labelOf(study, model)} recommends to this user. The squares are ${other}.`;
}

/** Each step, and the part of the plot that it leaves lit. */
const steps: { title: string; part?: PlotPart; text: (study: Study) => string }[] = [
  {
    title: 'Each mark is an item',
    part: 'items',
    text: (study) =>
      `${describeLists(study)} Higher is more reward: the ${unitsOf(study).reward}. Farther right is more risk: ${describeRisk(study)}.`,
  },
  {
    title: 'A list is a mix of its items',
    part: 'frontiers',
    text: () =>
      'Like shares in a portfolio, items that are unlike each other do not all fail together, so a mix has less risk than its items. Each thick curve holds the best mixes of one list. Up and left is better.',
  },
  {
    title: 'Your caution picks one mix',
    part: 'contours',
    text: () =>
      'Along a thin line, all points are equally good to someone with risk aversion b. Each large mark is where the highest such line just touches a list’s curve. Its weights rank the list.',
  },
  {
    title: 'The higher line wins',
    part: 'contours',
    text: () =>
      'The list whose large mark lies on the higher line is the one to serve: that is the verdict. In the lists, a ✓ marks an item that turned out to be a hit.',
  },
  {
    title: 'Now move b',
    text: () =>
      'Drag the slider, or a large mark. Bold stakes all on the best item. Cautious spreads the weights, reorders the lists, and in the end may change the verdict. Then try another user.',
  },
];

export const useTouredPart = (): PlotPart | undefined =>
  useTourStep(({ step }) => (step === undefined ? undefined : steps[step].part));

/** A few steps through the live plot, which stays usable throughout. */
export function Tour() {
  const { study } = useAnalysis();
  const { step } = useTourStep();
  const next = useRef<HTMLButtonElement>(null);
  const touring = step !== undefined;
  useEffect(() => {
    if (!touring) return;
    const opener = document.activeElement as HTMLElement | null;
    next.current?.focus();
    return () => opener?.focus({ preventScroll: true });
  }, [touring]);
  if (!touring) return null;
  const last = step === steps.length - 1;
  return (
    <section
      className="tour stack"
      aria-label="How to read this"
      onKeyDown={({ key }) => key === 'Escape' && showTourStep(undefined)}
    >
      <div aria-live="polite">
        <h3>{steps[step].title}</h3>
        <p>{steps[step].text(study)}</p>
      </div>
      <div className="row">
        <span className="aside">
          {step + 1} of {steps.length}
        </span>
        {last && (
          <button type="button" className="link" onClick={() => openLesson('reward-and-risk')}>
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
