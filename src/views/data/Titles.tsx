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
      {draft && file && <Columns draft={draft} file={file} />}
      {adds && (
        <div className={css.corrections}>
          {draft && (
            <SelectField
              label="Encoding"
              value={draft.options.encoding ?? ''}
              options={[['', 'auto'], ...Object.entries(encodings)]}
              onChange={(value) => void correct(draft, { encoding: value || undefined })}
            />
          )}
          <OpenButton className="" onPick={(added) => correct(draftForLabels()!, {}, added)}>
            Add titles or attributes…
          </OpenButton>
        </div>
      )}
    </section>
  );
}

function Columns({ draft, file: { path, header, preview = [] } }: { draft: Draft; file: FileReport }) {
  const { titles } = draft.options;
  const chosen = titles?.file === baseName(path) ? titles : undefined;
  const names = preview[0].map((_, at) => header?.[at] || `column ${at + 1}`);
  function choose(role: 'id' | 'title', at: number) {
    const other = { id: at ? 0 : 1, title: at === 1 ? 0 : 1 };
    return correct(draft, { titles: { file: baseName(path), ...other, ...chosen, [role]: at } });
  }
  const column = (role: 'id' | 'title', label: string) => (
    <SelectField
      label={label}
      value={String(chosen?.[role] ?? '')}
      options={[['', 'auto'], ...names.map((name, at) => [String(at), name] as const)]}
      onChange={(at) => void (at ? choose(role, Number(at)) : correct(draft, { titles: undefined }))}
    />
  );
  return (
    <>
      <FirstRows path={path} headings={names} rows={preview.slice(0, 3)} />
      <div className={css.corrections}>
        {column('id', 'Column of the ids')}
        {column('title', 'Column of the titles')}
      </div>
    </>
  );
}
