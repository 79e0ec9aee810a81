import './openingLine.css';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { setView } from '../../state/view';
import { IconButton } from '../shared/Icon';
import { showTourStep } from './tourState';

const useOpeningLine = create(
  persist(() => ({ dismissed: false }), { name: 'tangency-opening-line', version: 1 }),
);

/** What the app is for, until it is dismissed. */
export function OpeningLine() {
  if (useOpeningLine(({ dismissed }) => dismissed)) return null;
  return (
    <section className="opening-line" aria-label="About Tangency">
      <p>
        <b>Should each person get their own recommendations, or the popular ones?</b> Tangency weighs both
        lists, user by user.
      </p>
      <div className="row">
        <button type="button" className="link" onClick={() => showTourStep(0)}>
          Show me how to read this
        </button>
        <button type="button" className="link" onClick={() => setView({ view: 'learn' })}>
          Learn the theory
        </button>
      </div>
      <IconButton
        icon="close"
        label="Dismiss this line"
        onClick={() => useOpeningLine.setState({ dismissed: true })}
      />
    </section>
  );
}
