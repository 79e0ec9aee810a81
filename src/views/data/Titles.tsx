import { baseName } from '../../io/read/files/inputFile';
import type { FileReport } from '../../io/read/report';
import { correct, draftForLabels, type Draft } from '../../state/library/libraryFiles';
import { SelectField } from '../shared/controls/fields';
import { encodings } from './Corrections';
import css from './data.module.css';
import { FirstRows } from './FirstRows';
import { OpenButton } from './OpenButton';

/** Adds titles to a stored dataset, and says which columns of their file hold them. */
export function Titles({ draft }: { draft?: Draft }) {
  const files = draft?.previews.filter(({ preview }) => preview && preview[0]?.length > 1) ?? [];
  const file = ['titles', 'unused', 'attributes']
    .flatMap((kind) => files.filter(({ use }) => use === kind))
    .at(0);
  const adds = !draft || draft.labelsOnly;
  if (!file && !adds) return null;
  return (
    <section className="stack">
      <h2>Titles</h2>
      {draft?.labelsOnly && draft.problem && (
        <p className={css.refusal} role="alert">
          {draft.problem}
        </p>
      )}
      {file && <FirstRows path={file.path} headings={namesOf(file)} rows={file.preview!.slice(0, 3)} />}
      {draft && (
        <div className={css.corrections}>
          {file && <Column draft={draft} file={file} holds="id" />}
          {file && <Column draft={draft} file={file} holds="title" />}
          {draft.labelsOnly && (
            <SelectField
              label="Encoding"
              value={draft.options.encoding ?? ''}
              options={[['', 'auto'], ...Object.entries(encodings)]}
              onChange={(value) => void correct(draft, { encoding: value || undefined })}
            />
          )}
        </div>
      )}
      {adds && (
        <div className="row">
          <OpenButton className="" onPick={(added) => correct(draftForLabels()!, {}, added)}>
            Add titles or attributes…
          </OpenButton>
        </div>
      )}
    </section>
  );
}

const namesOf = ({ header, preview }: FileReport) =>
  preview![0].map((_, at) => header?.[at] || `column ${at + 1}`);

function Column({ draft, file, holds }: { draft: Draft; file: FileReport; holds: 'id' | 'title' }) {
  const name = baseName(file.path);
  const chosen = draft.options.titles?.file === name ? draft.options.titles : undefined;
  const withColumn = (at: number) => ({
    file: name,
    id: at ? 0 : 1,
    title: at === 1 ? 0 : 1,
    ...chosen,
    [holds]: at,
  });
  return (
    <SelectField
      label={`Column of the ${holds}s`}
      value={String(chosen?.[holds] ?? '')}
      options={[['', 'auto'], ...namesOf(file).map((heading, at) => [String(at), heading] as const)]}
      onChange={(at) => void correct(draft, { titles: at ? withColumn(Number(at)) : undefined })}
    />
  );
}
