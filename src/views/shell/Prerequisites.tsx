import { Fragment, type ReactNode } from 'react';
import { whyLeftOut } from '../../engine/models/listIds';
import { presetSettings } from '../../engine/settings/settings';
import { linkedFiles, listed, missingImports } from '../../state/needs';
import { reopen } from '../../state/library/open';
import { retry, useSession } from '../../state/session';
import { useStudy } from '../../state/useStudy';
import { demoReference, setSettings, useView } from '../../state/view';
import { ImportButton } from '../data/ImportButton';
import { OpenButton } from '../data/OpenButton';
import { Progress } from '../shared/Waiting';

/** Shows its children once the dataset is open, and afresh for each dataset. */
export function WithDataset({ children }: { children: ReactNode }) {
  const fingerprint = useSession((session) => session.dataset?.fingerprint);
  const missing = useSession((session) => session.missing);
  const idle = useSession((session) => !session.activities.length && !session.reading);
  const awaited = useSession((session) => session.awaited);
  const visiting = useSession((session) => session.visiting);
  const { name } = useView((view) => view.data);
  if (fingerprint) return <Fragment key={fingerprint}>{children}</Fragment>;
  if (!missing || !idle) {
    return (
      <div className="waiting">
        <Progress />
        {idle && (
          <button type="button" className="belated" onClick={retry}>
            Try again
          </button>
        )}
      </div>
    );
  }
  const { rows, labels } = linkedFiles(awaited);
  return (
    <div className="waiting">
      <h2>{visiting ? `This link needs “${name}”` : `“${name}” is no longer in this browser`}</h2>
      <p>
        {visiting && 'A link holds a dataset’s fingerprint, never its contents. '}Drop your copy here to see
        the same picture.
      </p>
      {rows.length > 0 && <p className="aside">It was read from {listed([...rows, ...labels])}.</p>}
      <div className="row">
        <OpenButton />
        <button type="button" onClick={() => void reopen(demoReference.id)}>
          Open the demo instead
        </button>
      </div>
    </div>
  );
}

/** Shows its children unless the settings name an imported model that is not in this browser, or is of another split. */
export function WithImports({ children }: { children: ReactNode }) {
  const { dataset, imports, leftOut = [], settings } = useStudy()!;
  const stored = useSession((session) => session.imports);
  const roles = (['model', 'baseline'] as const).filter(
    (role) => missingImports([settings[role]], imports).length,
  );
  if (!roles.length) return children;
  const names = missingImports([settings.model, settings.baseline], imports);
  const defaults = presetSettings(settings.preset, dataset);
  const chooseBuiltIn = () => setSettings(Object.fromEntries(roles.map((role) => [role, defaults[role]])));
  const stale = leftOut.find(({ id }) => id === names[0]);
  if (stale) {
    return (
      <div className="waiting">
        <h2>“{stale.name}” belongs to another split</h2>
        <p>{whyLeftOut(stale)}</p>
        <div className="row">
          <button type="button" className="primary" onClick={chooseBuiltIn}>
            Use a built-in model instead
          </button>
          <button
            type="button"
            onClick={() =>
              void import('../../state/library/libraryImports').then(({ adoptSplit }) => adoptSplit(stale))
            }
          >
            It was trained under this split
          </button>
        </div>
      </div>
    );
  }
  if (stored.some(({ id }) => id === names[0])) {
    return (
      <div className="waiting">
        <Progress />
      </div>
    );
  }
  return (
    <div className="waiting">
      <h2>This view needs the imported model “{names[0]}”</h2>
      <p>
        A link holds a model’s name, never its contents. Drop its lists or factors here to see the same
        picture.
      </p>
      <div className="row">
        <ImportButton className="primary">Import files…</ImportButton>
        <button type="button" onClick={chooseBuiltIn}>
          Use a built-in model instead
        </button>
      </div>
    </div>
  );
}
