import { useEffect, useEffectEvent, useRef } from 'react';
import type { Dataset } from '../../core/data/dataset';
import type { Genres } from '../../core/data/items';
import type { PairQuestion } from '../../core/visitor/questions';
import type { Reply } from '../../core/visitor/replies';
import { counted } from '../../core/numbers';
import { rowNoun } from '../../reports/wording';
import { Icon } from '../shared/controls/Icon';
import { firstClickOnly } from './acts';
import { ItemSearch } from '../shared/controls/ItemSearch';
import css from './try.module.css';

interface QuestionPanelProps {
  dataset: Dataset;
  popularity: Int32Array;
  genres: Genres | undefined;
  question: PairQuestion | undefined;
  onReply: ((reply: Reply) => void) | undefined;
  onUndo: (() => void) | undefined;
  onFind: (item: number) => void;
}

/** Each reply's key, as `aria-keyshortcuts` names it and as it is shown. */
const keys: Record<Reply, [name: string, shown: string]> = {
  first: ['ArrowLeft', '←'],
  second: ['ArrowRight', '→'],
  equal: ['ArrowDown', '↓'],
  'first unknown': ['Shift+ArrowLeft', 'Shift ←'],
  'second unknown': ['Shift+ArrowRight', 'Shift →'],
  'both unknown': ['ArrowUp', '↑'],
};

/** Where these keys already do something. */
const ownKeys = 'input, select, textarea, dialog, [role="listbox"], .figure-area, .scroller';

export function QuestionPanel({
  dataset,
  popularity,
  genres,
  question,
  onReply,
  onUndo,
  onFind,
}: QuestionPanelProps) {
  const choices = useRef<HTMLDivElement>(null);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const outOfSight = choices.current!.getBoundingClientRect().bottom < 0;
    const taken = event.target instanceof Element && event.target.closest(ownKeys);
    if (event.altKey || event.ctrlKey || event.metaKey || outOfSight || taken) return;
    const name = (event.shiftKey ? 'Shift+' : '') + event.key;
    const reply = (Object.keys(keys) as Reply[]).find((option) => keys[option][0] === name);
    const act = name === 'Backspace' ? onUndo : reply && onReply?.bind(undefined, reply);
    if (!act) return;
    event.preventDefault();
    // A held key would answer questions that nobody has read.
    if (!event.repeat) act();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  const replying = (reply: Reply) => ({
    type: 'button' as const,
    'aria-keyshortcuts': keys[reply][0],
    onClick: () => onReply?.(reply),
  });
  const hint = (reply: Reply) => <kbd aria-hidden>{keys[reply][1]}</kbd>;
  const titles = question?.map((item) => dataset.titles[item]);

  return (
    <section className={`stack ${css.question}`} aria-label="Question">
      <header className="row">
        <h2>{question ? 'Which do you prefer?' : 'That was every pair'}</h2>
        <ItemSearch
          label="Search for an item that you know"
          placeholder="Search for one you know"
          titles={dataset.titles}
          popularity={popularity}
          onFind={(item) => {
            onFind(item);
            // Once the list has closed and given the focus back to its field.
            requestAnimationFrame(() => choices.current?.focus());
          }}
        />
        <button
          type="button"
          className="quiet"
          aria-keyshortcuts="Backspace"
          title="Backspace"
          disabled={!onUndo}
          onClick={onUndo}
        >
          <Icon name="undo" /> Undo
        </button>
      </header>
      <p className="unseen" role="status">
        {titles?.join(', or ')}
      </p>
      <div className={css.choices} ref={choices} tabIndex={-1} onClickCapture={firstClickOnly}>
        {question && titles ? (
          <>
            {(['first', 'second'] as const).map((side, k) => (
              <div key={side} className={`${css.option} ${k ? css.second : ''}`}>
                <button className={css.card} {...replying(side)}>
                  <span key={question[k]} className={css.face}>
                    <span className={css.name} title={titles[k]}>
                      {titles[k]}
                    </span>
                    <span className={`clip ${css.genres}`}>
                      {genres?.ofItem[question[k]].map((genre) => genres.names[genre]).join(' · ')}
                    </span>
                    <span className="aside">{counted(popularity[question[k]], rowNoun(dataset))}</span>
                  </span>
                  {hint(side)}
                </button>
                <button className="quiet" {...replying(`${side} unknown`)}>
                  Don’t know <span className="unseen">{titles[k]}</span> {hint(`${side} unknown`)}
                </button>
              </div>
            ))}
            <div className={`${css.option} ${css.between}`}>
              <button className={css.equal} {...replying('equal')}>
                Equal {hint('equal')}
              </button>
              <button className="quiet" {...replying('both unknown')}>
                Know neither {hint('both unknown')}
              </button>
            </div>
          </>
        ) : (
          <p className={`well ${css.done}`}>
            Nothing is left to ask about the items that you know. Search for two to compare them again.
          </p>
        )}
      </div>
    </section>
  );
}
