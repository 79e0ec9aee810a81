import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { IconButton } from '../shared/controls/Icon';
import css from './openingLine.module.css';

const useOpeningLine = create(
  persist(() => ({ dismissed: false }), { name: 'tangency-opening-line', version: 1 }),
);

/** What the app is for, until it is dismissed. */
export function OpeningLine() {
  if (useOpeningLine(({ dismissed }) => dismissed)) return null;
  return (
    <section className={css.openingLine} aria-label="About Tangency">
      <p>
        <b>Should each person get their own recommendations, or the popular ones?</b> Drag b: the more
        cautious, the more places stay with the popular list.
      </p>

      <IconButton
        icon="close"
        label="Dismiss this line"
        onClick={() => useOpeningLine.setState({ dismissed: true })}
      />
    </section>
  );
}
