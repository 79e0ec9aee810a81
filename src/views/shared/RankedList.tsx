import { useLayoutEffect, useRef, type ComponentProps, type ReactNode } from 'react';
import { rankingAt, weightsAt } from '../../core/portfolio/path';
import type { PlottedList } from '../../figures/plane/lists';
import { formatWeight } from '../../figures/plane/plotted';
import { pointing } from './pointing';
import css from './rankedList.module.css';
import { ToneMark } from './ToneMark';

const calm = matchMedia('(prefers-reduced-motion: reduce)');

interface RankedListProps {
  list: PlottedList;
  b: number;
  /** Beside the list's name, such as a way to choose its model. */
  chooser?: ReactNode;
  /** By base position: whether the user liked the item in the held-out data. */
  hits?: boolean[];
  /** By base position: a few words under the title, such as genres. */
  notes?: string[];
  /** The base position of the item whose reasons are open, and how to open another's. */
  chosen?: number;
  onChoose?: (position: number) => void;
  lit?: string;
  onLight?: (key: string | undefined) => void;
}

/** A list by falling weight. Rows slide to their new ranks. */
export function RankedList({
  list,
  b,
  chooser,
  hits,
  notes,
  chosen,
  onChoose,
  lit,
  onLight,
}: RankedListProps) {
  const weights = weightsAt(list.path, b);
  const [low, high] = [Math.min(0, ...weights), Math.max(1, ...weights)];
  const share = (weight: number) => `${(100 * weight) / (high - low)}%`;
  return (
    <section className={css.rankedList} aria-label={`${list.name} list`}>
      <header>
        <h3 className={`clip ${list.tone}`}>
          <ToneMark tone={list.tone} /> {list.name}
        </h3>
        {chooser}
        <span className={`aside ${css.unit}`}>weight</span>
      </header>
      <ol>
        {rankingAt(list.path, b).map((position, rank) => {
          const { key, title } = list.items[position];
          const weight = weights[position];
          const rise = position - rank;

          return (
            <SlidingRow
              key={key}
              rank={rank}
              tabIndex={onLight && !onChoose ? 0 : undefined}
              data-lit={key === lit || position === chosen || undefined}
              onClick={onChoose && (() => onChoose(position))}
              {...pointing(key, onLight)}
            >
              <b className={list.tone}>{rank + 1}</b>
              <span className={css.title}>
                {onChoose ? (
                  <button
                    type="button"
                    className="bare clip"
                    title={`Why ${title}?`}
                    aria-expanded={position === chosen}
                  >
                    {title}
                  </button>
                ) : (
                  <span className="clip" title={title}>
                    {title}
                  </span>
                )}
                {hits?.[position] && <Tick />}
              </span>
              <span
                className={`aside ${css.rise}`}
                title={rise ? `Number ${position + 1} before reranking` : undefined}
              >
                {rise !== 0 && `${rise > 0 ? '↑' : '↓'}${Math.abs(rise)}`}
              </span>
              <span className={css.weight}>{formatWeight(weight)}</span>
              {notes && (
                <span className={`aside clip ${css.note}`} title={notes[position]}>
                  {notes[position]}
                </span>
              )}
              <span className={`${css.bar} ${list.tone}`}>
                <span
                  data-short={weight < 0 || undefined}
                  style={{ marginLeft: share(Math.min(weight, 0) - low), width: share(Math.abs(weight)) }}
                />
              </span>
            </SlidingRow>
          );
        })}
      </ol>
    </section>
  );
}

/** A row of a list, which slides to its new rank. */
export function SlidingRow({ rank, ...props }: ComponentProps<'li'> & { rank: number }) {
  const row = useRef<HTMLLIElement>(null);
  const lastRank = useRef(rank);
  useLayoutEffect(() => {
    const rows = lastRank.current - rank;
    lastRank.current = rank;
    // By `top`, as a transform would give each moving row a layer, which is slow without a graphics card.
    if (rows && !calm.matches)
      row.current?.animate({ top: [`${rows * 100}%`, '0%'] }, { duration: 220, easing: 'ease-out' });
  }, [rank]);
  return <li ref={row} {...props} />;
}

export const Tick = () => (
  <span className="hit" role="img" aria-label="liked in the held-out data">
    ✓
  </span>
);
