import type { Genres } from '../../core/data/items';
import { counted } from '../../core/numbers';
import type { Findings, Trail } from '../../core/visitor/findings';
import { convincing } from '../../core/visitor/visitor';
import { ChanceTrail } from '../../figures/ChanceTrail';
import { placesHeadline } from '../../reports/plan';
import { PageFigure } from '../shared/figure/PageFigure';
import css from './try.module.css';

/** Rounded down, so that it never shows the threshold before the verdict has changed. */
const percent = (share: number) => `${Math.min(99, Math.floor(100 * share))}\u00a0%`;

function sentence({ belief, chance, own }: Findings, answered: number, genres: Genres | undefined): string {
  if (!answered)
    return `Nothing is known of you yet, so your list is the popular one. Personalizing needs a ${percent(convincing)} chance of doing better.`;
  if (!own)
    return 'Your list holds the same items as the popular one, so personalizing would gain nothing yet.';
  if ((belief.arbitrary ?? 0) > 0.5)
    return 'So far a tossed coin would explain your answers as well as any taste. Keep answering.';
  const loved = belief.genre === undefined ? '' : `You seem to go for ${genres?.names[belief.genre]}. `;
  const lead = `${loved}Your list has ${counted(own, 'item')} of its own`;
  return chance >= convincing
    ? `${lead}, and is likely enough to suit you better than the popular one.`
    : `${lead}, but the case for it is short of ${percent(convincing)}. Keep answering.`;
}

/** The verdict, and how the case for personalizing has grown. */
export function Chance({ now, trail, genres }: { now: Findings; trail: Trail; genres: Genres | undefined }) {
  const answered = trail.counts.at(-1)!;
  const personalize = now.chance >= convincing;
  return (
    <section className={css.chance} aria-label="Verdict">
      <h2 className={personalize ? 'personalized' : 'popular'} aria-live="polite">
        {placesHeadline(personalize ? now.own : 0, now.userPortfolios.popular.mu.length)}
      </h2>
      <p className={css.sentence}>{sentence(now, answered, genres)}</p>
      <PageFigure
        id="chance"
        ignoresSliders
        title="The chance that personalizing pays"
        heading={
          <dl>
            {[
              [percent(now.chance), 'chance that yours is better'],
              [percent(now.doubtRemoved), 'of doubt removed'],
              [answered, answered === 1 ? 'answer' : 'answers'],
            ].map(([value, name], k) => (
              <div key={k}>
                <dt className="aside">{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        }
        draw={(frame) => <ChanceTrail frame={frame} {...trail} threshold={convincing} />}
        data={() => ({
          columns: ['Answers', 'Chance'],
          rows: trail.counts.map((count, k) => [count, trail.chances[k]]),
        })}
      />
    </section>
  );
}
