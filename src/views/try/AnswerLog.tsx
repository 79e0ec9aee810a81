import type { Dataset } from '../../core/data/dataset';
import { counted } from '../../core/numbers';
import { comparisonsIn } from '../../core/visitor/questions';
import type { Answer } from '../../core/visitor/replies';
import { toCsv } from '../../io/write/table';
import { IconButton } from '../shared/controls/Icon';
import { Save } from '../shared/controls/Save';
import { firstClickOnly } from './acts';
import css from './try.module.css';

interface AnswerLogProps {
  dataset: Dataset;
  answers: Answer[];
  onRemove: (index: number) => void;
  onStartOver: () => void;
  /** The answers that the last Start over put aside. */
  restorable: { count: number; restore: () => void } | undefined;
}

const pairsFile = ({ itemIds }: Dataset, answers: Answer[]) =>
  toCsv({
    columns: ['user', 'item1', 'item2', 'outcome'],
    rows: comparisonsIn(answers).map(({ first, second, outcome }) => [
      'you',
      itemIds[first],
      itemIds[second],
      outcome,
    ]),
  });

/** What comes before, the words between, and what comes after. */
function wording({ first, second, reply }: Answer, titles: string[]): [string, string, string] {
  const [one, other] = [titles[first], titles[second]];
  if (reply === 'first') return [one, 'over', other];
  if (reply === 'second') return [other, 'over', one];
  if (reply === 'equal') return [one, 'equals', other];
  if (reply === 'both unknown') return ['', 'Don’t know', `${one} or ${other}`];
  return ['', 'Don’t know', reply === 'first unknown' ? one : other];
}

/** The answers so far, newest first. */
export function AnswerLog({ dataset, answers, onRemove, onStartOver, restorable }: AnswerLogProps) {
  return (
    <section className={css.answerLog} aria-label="Your answers" onClickCapture={firstClickOnly}>
      <div className="row spread">
        <h3>Your answers</h3>
        <div className="row">
          {restorable && (
            <button type="button" className="quiet" onClick={restorable.restore}>
              Restore {counted(restorable.count, 'answer')}
            </button>
          )}
          <Save
            name="my-pairs.csv"
            whole
            disabled={!comparisonsIn(answers).length}
            make={() => pairsFile(dataset, answers)}
          >
            Export as pairs
          </Save>
          <button type="button" className="quiet" disabled={!answers.length} onClick={onStartOver}>
            Start over
          </button>
        </div>
      </div>
      {answers.length ? (
        <ol className="scroller" tabIndex={0} aria-label="Answers, newest first">
          {answers
            .map((answer, index) => {
              const [before, words, after] = wording(answer, dataset.titles);
              return (
                <li key={index}>
                  {before && <span className="clip">{before}</span>} <span className="aside">{words}</span>{' '}
                  <span className="clip">{after}</span>
                  <IconButton
                    icon="close"
                    label={`Remove: ${[before, words, after].join(' ').trim()}`}
                    onClick={() => onRemove(index)}
                  />
                </li>
              );
            })
            .reverse()}
        </ol>
      ) : (
        <p className="aside">
          None yet. They are kept in this browser, and go nowhere else.
          {dataset.synthetic && ' These titles are synthetic, so go by their genres.'}
        </p>
      )}
    </section>
  );
}
