import { Fragment } from 'react';
import { columnRoles, type ColumnRole } from '../../io/read/columns';
import { baseName } from '../../io/read/files/inputFile';
import type { FileReport, ReadReport } from '../../io/read/report';
import { describeSkip, warningsOf } from '../../io/read/doubts/warnings';
import { formatCount } from '../../core/numbers';
import { correct, setTestFiles, useDrafts, type Draft } from '../../state/library/libraryFiles';
import { CheckField } from '../shared/controls/fields';
import { IconButton } from '../shared/controls/Icon';
import { Corrections } from './Corrections';
import { FirstRows } from './FirstRows';
import { OpenButton } from './OpenButton';
import css from './data.module.css';

const uses: Record<FileReport['use'], string> = {
  data: 'data',
  test: 'test set',
  fold: 'fold',
  titles: 'titles',
  attributes: 'attributes',
  unused: 'not used',
};
const MOST_FILES = 30;

/** The file that corrections apply to: comparisons before the ratings beside them. */
const mainFile = (files: FileReport[]) =>
  files.find(
    ({ use, columns }) => use === 'data' && columns?.some((role) => role === 'item1' || role === 'winner'),
  ) ??
  files.find(({ use }) => use === 'data') ??
  files.find(({ unread }) => unread);

/** A problem that has choices is put as a question, not shown as a failure. */
const isAsked = ({ question }: Draft) => Boolean(question?.choices.length);

/** How the open dataset was read. It can be corrected for as long as the page holds its files. */
export function Reading({ report, draft }: { report?: ReadReport; draft?: Draft }) {
  const remarks = report ? warningsOf(report) : [];
  return (
    <section className="stack">
      <h2>How it was read</h2>
      {draft?.problem && !isAsked(draft) && (
        <p className={css.refusal} role="alert">
          {draft.problem} The dataset is unchanged.
        </p>
      )}
      {remarks.length > 0 && (
        <ul className={css.readingNotes}>
          {remarks.map((remark) => (
            <li key={remark}>{remark}</li>
          ))}
        </ul>
      )}
      {report && !remarks.length && <p>Every row was read.</p>}
      {report && report.skipped > 0 && (
        <details>
          <summary>The first of the skipped rows</summary>
          <ul className={`aside ${css.skipped}`}>
            {report.skippedRows.map((row, at) => (
              <li key={at}>{describeSkip(row)}</li>
            ))}
          </ul>
        </details>
      )}
      {report?.example && (
        <div className="row spread well">
          <p>
            The first row reads: <b>{report.example}</b>
          </p>
          {draft && (
            <CheckField
              checked={draft.options.flip ?? false}
              onChange={(flip) => void correct(draft, { flip })}
            >
              Flip every comparison
            </CheckField>
          )}
        </div>
      )}
      <Files files={draft?.previews ?? report?.files ?? []} draft={draft} report={report} />
      {!draft && (
        <p className="aside">
          To correct or filter it, open the files again: the browser keeps the dataset, not the files.
        </p>
      )}
    </section>
  );
}

export function RefusedFiles({ draft }: { draft: Draft }) {
  if (isAsked(draft)) return null;
  return (
    <section className={`stack ${css.refused}`}>
      <div className="row spread">
        <h2>These files could not be opened</h2>
        <IconButton
          icon="close"
          label="Put these files away"
          onClick={() => useDrafts.setState({ refused: undefined })}
        />
      </div>
      <p className={css.refusal} role="alert">
        {draft.problem}
      </p>
      {draft.previews.length > 0 && <Files files={draft.previews} draft={draft} />}
    </section>
  );
}

function Files({ files, draft, report }: { files: FileReport[]; draft?: Draft; report?: ReadReport }) {
  const main = mainFile(files);
  const skip = draft?.options.skip ?? [];
  const listed = files
    .filter(({ use, reason }) => use !== 'fold' && reason !== 'not needed')
    .slice(0, MOST_FILES);
  const folds = files.filter(({ use }) => use === 'fold').length;
  return (
    <>
      <div className={`row ${css.files}`}>
        {listed.map(({ path, parts, use }) => {
          const words = (
            <span title={path}>
              {baseName(path)}
              {parts > 1 && ` and ${formatCount(parts - 1)} more`} <span className="aside">{uses[use]}</span>
            </span>
          );
          const toggle = (used: boolean) =>
            draft &&
            void correct(draft, { skip: used ? skip.filter((one) => one !== path) : [...skip, path] });
          return draft && listed.length > 1 ? (
            <CheckField key={path} checked={!skip.includes(path)} onChange={toggle}>
              {words}
            </CheckField>
          ) : (
            <span key={path}>{words}</span>
          );
        })}
        {folds > 0 && <span className="aside">and {folds} files of folds</span>}
      </div>
      {main?.preview && <Preview file={main} draft={draft} />}
      {draft && <Corrections draft={draft} file={main} report={report} />}
      {draft && (
        <div className="row">
          <OpenButton className="" onPick={(added) => correct(draft, {}, added)}>
            Add titles or attributes…
          </OpenButton>
          <OpenButton className="" onPick={(picked) => setTestFiles(draft, picked)}>
            Add a test file…
          </OpenButton>
        </div>
      )}
    </>
  );
}

/** The first rows, under the role of each column. */
function Preview({ file, draft }: { file: FileReport; draft?: Draft }) {
  const { header, preview = [], columns: found = [], fixedColumns } = file;
  const columns = found.map((role, at) =>
    draft?.options.columns ? (draft.options.columns[at] ?? '-') : role,
  );
  // A role belongs to one column, so the column that had it takes this one's.
  const assign = (at: number, role: ColumnRole | '-') =>
    columns.map((old, other) =>
      other === at ? role : old === role && role !== '-' && role !== 'attribute' ? columns[at] : old,
    );
  const headings = columns.map((role, at) => (
    <Fragment key={at}>
      {draft && !fixedColumns ? (
        <select
          aria-label={`Role of column ${at + 1}`}
          value={role}
          onChange={({ target }) => void correct(draft, { columns: assign(at, target.value as ColumnRole) })}
        >
          {columnRoles.map((name) => (
            <option key={name}>{name}</option>
          ))}
          <option value="-">not used</option>
        </select>
      ) : (
        <b>{role === '-' ? at + 1 : role}</b>
      )}
      {header && <div>{header[at]}</div>}
    </Fragment>
  ));
  return <FirstRows path={file.path} headings={headings} rows={preview} />;
}
