import { useState } from 'react';
import { listRoles, type ImportOptions, type ListRole } from '../../io/read/models/importOptions';
import type { Excerpt } from '../../io/read/doubts/question';
import { useImportQuestion } from '../../state/library/libraryImports';
import { SelectField } from '../shared/controls/fields';
import { QuestionStep } from './QuestionStep';
import css from './question.module.css';

const roleWords = [['-', 'not used'], ...listRoles.map((role) => [role, role] as const)] as const;

/** Lets the user say what each column of a table of lists holds. */
function ColumnRoles({ file, onName }: { file: Excerpt; onName: (options: ImportOptions) => void }) {
  const names = (file.header ?? file.rows[0] ?? []).map((_, at) => file.header?.[at] || `column ${at + 1}`);
  const [roles, setRoles] = useState<(ListRole | '-')[]>(names.map(() => '-'));
  const give = (role: ListRole | '-', to: number) =>
    setRoles(roles.map((old, at) => (at === to ? role : old === role ? '-' : old)));
  return (
    <div className={`stack ${css.columnRoles}`}>
      <div className="row">
        {names.map((name, at) => (
          <SelectField
            key={at}
            label={name}
            value={roles[at]}
            options={roleWords}
            onChange={(role) => give(role, at)}
          />
        ))}
      </div>
      <button
        type="button"
        disabled={!roles.includes('user') || !roles.includes('item')}
        onClick={() => onName({ modelColumns: roles })}
      >
        Import with these columns
      </button>
    </div>
  );
}

/** Asks what is in doubt about a model's files, or whether they are a model at all. */
export function ImportQuestion() {
  const asked = useImportQuestion();
  if (!asked) return null;
  const { question, lists, answer } = asked;
  const close = () => useImportQuestion.setState(undefined, true);
  function choose(options: Parameters<typeof answer>[0]): void {
    close();
    void answer(options);
  }
  return (
    <QuestionStep question={question} onChoose={choose} onCancel={close}>
      {lists && question.file && (
        <details open={!question.choices.length}>
          <summary>Name the columns yourself</summary>
          <ColumnRoles file={question.file} onName={choose} />
        </details>
      )}
    </QuestionStep>
  );
}
