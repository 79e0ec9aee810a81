import { useState } from 'react';
import type { Import } from '../../core/models/imported';
import { parts } from '../../engine/data/slices';
import { importId, whyLeftOut, whyNotValidated } from '../../engine/models/listIds';
import { leaks } from '../../engine/scores/leaks';
import { presetSettings, type Settings } from '../../engine/settings/settings';
import type { Study } from '../../engine/study';
import { describeOutput } from '../../io/read/models/describeOutput';
import { sliceCsv, sliceNames, type SliceName } from '../../io/write/slices';
import { describeLeaks } from '../../reports/remarks';
import { describeSplit } from '../../reports/wording';
import { isNameTaken } from '../../state/library/imports';
import {
  adoptSplit,
  importModel,
  removeImport,
  renameImport,
  swapRuns,
} from '../../state/library/libraryImports';
import { useSession } from '../../state/session';
import { fresh, useTask } from '../../state/useTask';
import { setSettings } from '../../state/view';
import { engine } from '../../workers/engine';
import { DeleteButton } from '../shared/controls/DeleteButton';
import { CheckField } from '../shared/controls/fields';
import { Icon } from '../shared/controls/Icon';
import { Save } from '../shared/controls/Save';
import css from './data.module.css';
import { OpenButton } from './OpenButton';

async function sliceFile(study: Study, name: SliceName): Promise<Blob> {
  const pieces = [];
  for (const piece of sliceCsv(study.dataset, await engine.get(parts(study)), name)) {
    pieces.push(new Blob([piece]));
    // Lets the page draw between pieces.
    await new Promise((resume) => setTimeout(resume));
  }
  return new Blob(pieces);
}

/** The round trip: slices go out, and a model trained on them comes back. */
export function Models({ study }: { study: Study }) {
  const imports = useSession((session) => session.imports);
  const found = fresh(useTask(leaks, study)).value ?? [];
  return (
    <section className="stack">
      <h2>Your own model</h2>
      <ol className={css.roundTrip}>
        <li className="stack">
          <h3>Export the slices</h3>
          <p className="aside">
            They follow the split in Settings, now {describeSplit(study)}. <i>fit</i> is <i>train</i> less{' '}
            <i>validation</i>.
          </p>
          <div className="row">
            {sliceNames.map((name) => (
              <Save
                key={name}
                name={`${name}.csv`}
                whole
                className=""
                aria-label={`Export ${name}`}
                make={() => sliceFile(study, name)}
              >
                <Icon name="download" /> {name}
              </Save>
            ))}
          </div>
        </li>
        <li className="stack">
          <h3>Import what you trained</h3>
          <p className="aside">
            User and item factors, or lists of user, item and score or rank. CSV or Parquet; Spark’s ALS
            folders as they are.
          </p>
          <div className="row">
            <OpenButton className="" onPick={importModel}>
              Import files…
            </OpenButton>
            <OpenButton folder className="" onPick={importModel}>
              Import a folder…
            </OpenButton>
          </div>
        </li>
      </ol>
      {imports.map((entry) => (
        <ImportCard key={entry.id} study={study} entry={entry} />
      ))}
      <div className={css.refusal} role="status">
        {describeLeaks(study, found).map((warning) => (
          <p key={warning}>{warning}</p>
        ))}
      </div>
    </section>
  );
}

function ImportCard({ study, entry }: { study: Study; entry: Import }) {
  const id = importId(entry);
  const [typed, setTyped] = useState<string>();
  const [taken, setTaken] = useState(false);
  const { settings, dataset } = study;
  const compared = study.imports.find((other) => other.id === entry.id);
  const mismatch = study.leftOut?.some((other) => other.id === entry.id)
    ? whyLeftOut(entry)
    : entry.fit &&
      compared &&
      !compared.fit &&
      'Its run on “fit” is left out: the validation slice has changed since it was imported.';
  function rename(text: string) {
    const name = text.trim();
    const changed = name !== '' && name !== entry.name;
    const refused = changed && isNameTaken(name, useSession.getState().imports);
    setTaken(refused);
    if (refused) return;
    setTyped(undefined);
    if (changed) renameImport(entry, name);
  }
  function role(name: 'model' | 'baseline', words: string) {
    const other = name === 'model' ? 'baseline' : 'model';
    const defaults = presetSettings(settings.preset, dataset);
    const change = (on: boolean): Partial<Settings> => ({
      [name]: on ? id : defaults[name],
      ...(settings[other] === id && { [other]: defaults[other] }),
    });
    return (
      <CheckField checked={settings[name] === id} onChange={(on) => setSettings(change(on))}>
        {words}
      </CheckField>
    );
  }
  return (
    <article className={`stack well ${css.import}`} aria-label={entry.name}>
      <div className="row">
        <input
          aria-label="Name of the model"
          aria-invalid={taken}
          value={typed ?? entry.name}
          onChange={({ target }) => setTyped(target.value)}
          maxLength={40}
          onBlur={({ target }) => rename(target.value)}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && rename(currentTarget.value)}
        />
        {role('model', 'Use as the personal model')}
        {role('baseline', 'Use as the baseline')}
        <DeleteButton label={`Delete ${entry.name}`} onDelete={() => void removeImport(entry)} />
        {taken && (
          <span className="problem" role="alert">
            Another model has that name.
          </span>
        )}
      </div>
      {(['train', 'fit'] as const).map((run) => {
        const output = entry[run];
        const other = run === 'train' ? 'fit' : 'train';
        return (
          <div key={run} className="row">
            <span className={css.run}>
              Trained on <i>{run}</i>
            </span>
            <span className="aside">{output ? describeOutput(output) : 'none yet'}</span>
            {output && (run === 'train' || !entry.train) && (
              <button type="button" className="link" onClick={() => swapRuns(entry)}>
                {entry[other] ? 'Swap the two' : `No, on ${other}`}
              </button>
            )}
            {!output &&
              [false, true].map((folder) => (
                <OpenButton
                  key={String(folder)}
                  folder={folder}
                  className="link"
                  onPick={(files) => importModel(files, { entry, run })}
                >
                  {folder ? 'Add a folder…' : 'Add files…'}
                </OpenButton>
              ))}
          </div>
        );
      })}
      {mismatch ? (
        <p className="problem">
          {mismatch}{' '}
          <button type="button" className="link" onClick={() => void adoptSplit(entry)}>
            It was trained under this split
          </button>
        </p>
      ) : (
        compared && whyNotValidated(study, id) && <p className="aside">{whyNotValidated(study, id)}</p>
      )}
    </article>
  );
}
