import './blendList.css';
import type { PlottedList } from '../../figures/plane/RiskPlot';
import { ToneMark } from '../shared/ToneMark';

interface BlendListProps {
  list: PlottedList;
  hits: boolean[];
  lit: string | undefined;
  onLight: (key: string | undefined) => void;
}

/** Blend's items in the order in which it picked them. */
export function BlendList({ list, hits, lit, onLight }: BlendListProps) {
  return (
    <section className="blend-list" aria-label="Blend list">
      <h3 className="accent">
        <ToneMark tone="accent" /> Blend{' '}
        <span className="aside">picked from every model; a mark shows the list that an item is also in</span>
      </h3>
      <ol>
        {list.items.map(({ key, title, tone = 'accent' }, rank) => {
          const [on, off] = [key, undefined].map((next) => () => onLight(next));
          return (
            <li
              key={key}
              tabIndex={0}
              data-lit={key === lit || undefined}
              onPointerEnter={on}
              onPointerLeave={off}
              onFocus={on}
              onBlur={off}
            >
              <b className="accent">{rank + 1}</b> <ToneMark tone={tone} />{' '}
              <span className="clip">{title}</span>
              {hits[rank] && (
                <b className="accent" role="img" aria-label="liked in the held-out data">
                  ✓
                </b>
              )}
            </li>
          );
        })}
      </ol>
    </section>
  );
}
