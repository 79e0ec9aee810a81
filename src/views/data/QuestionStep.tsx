import type { ReactNode } from 'react';
import { baseName } from '../../io/read/files/inputFile';
import type { Excerpt, Question } from '../../io/read/doubts/question';
import { Dialog } from '../shared/controls/Dialog';
import { FirstRows } from './FirstRows';
import css from './question.module.css';

interface QuestionStepProps<Options> {
  question: Question<Options>;
  onChoose: (options: Options) => void;
  onCancel: () => void;
  /** Other ways to go on, below the choices. */
  children?: ReactNode;
}

/** Shows a file that can be read in several ways, and takes the user's choice. */
export function QuestionStep<Options>({
  question,
  onChoose,
  onCancel,
  children,
}: QuestionStepProps<Options>) {
  const { cause, file, choices } = question;
  return (
    <Dialog title={`How should ${file ? 'this file' : 'these files'} be read?`} onClose={onCancel}>
      <p className={css.questionCause}>
        {file ? cause.replace(file.path, () => baseName(file.path)) : cause}
      </p>
      {file && (
        <div className={css.questionRows}>
          <FirstRows {...file} headings={headingsOf(file)} />
        </div>
      )}
      <div className={css.questionChoices}>
        {choices.map(({ label, result, options, flags }) => (
          <button key={flags} type="button" onClick={() => onChoose(options)}>
            {label} {result && <span className="aside">{result}</span>}
          </button>
        ))}
      </div>
      {children}
    </Dialog>
  );
}

/** A matrix can have thousands. */
const MOST_COLUMNS = 300;

function headingsOf({ header, rows }: Excerpt): string[] {
  const width = Math.min(MOST_COLUMNS, Math.max(header?.length ?? 0, ...rows.map(({ length }) => length)));
  return Array.from({ length: width }, (_, at) => header?.[at] || `column ${at + 1}`);
}
