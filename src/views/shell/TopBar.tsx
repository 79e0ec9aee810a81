import { Suspense, useState } from 'react';
import { useSession } from '../../state/session';
import { setView, useView, viewNames, type ViewName } from '../../state/view';
import { OpenButton } from '../data/OpenButton';
import { Icon } from '../shared/controls/Icon';
import { Progress } from '../shared/Waiting';
import { SafetyNet } from './SafetyNet';
import { later } from '../shared/later';
import css from './shell.module.css';

export const viewTitles: Record<ViewName, string> = {
  explore: 'Explore',
  population: 'Population',
  items: 'Items',
  results: 'Results',
  papers: 'Papers',
  cases: 'Case studies',
  try: 'Try it',
  learn: 'Learn',
  data: 'Data',
};

/** Data opens from the dataset's name. */
const tabs = viewNames.filter((name) => name !== 'data');

const dialogs = {
  Settings: later(async () => (await import('../settings/SettingsDrawer')).SettingsDrawer),
  Share: later(async () => (await import('../share/ShareDialog')).ShareDialog),
};

export function TopBar() {
  const view = useView((state) => state.view);
  const dataset = useSession((session) => session.dataset);
  const [open, setOpen] = useState<keyof typeof dialogs>();
  const Open = open && dialogs[open];
  return (
    <header className={css.topBar} data-screen-only>
      <span className={css.brand}>
        <img src="icon.svg" alt="" width={22} height={22} />
        Tangency
      </span>
      <nav aria-label="Views">
        {tabs.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={name === view ? 'page' : undefined}
            onClick={() => setView({ view: name })}
          >
            {viewTitles[name]}
          </button>
        ))}
      </nav>
      <div className={`row ${css.topTools}`}>
        <button
          type="button"
          className={css.datasetName}
          title="This dataset, your others, and your own models"
          aria-label={dataset && `Data: ${dataset.name}${dataset.synthetic ? ' synthetic' : ''}`}
          aria-current={view === 'data' ? 'page' : undefined}
          onClick={() => setView({ view: 'data' })}
        >
          <Icon name="table" />
          <span className="clip">{dataset?.name ?? viewTitles.data}</span>
          {dataset?.synthetic && <span className="badge">synthetic</span>}
        </button>
        <OpenButton className="quiet" label="Open your data">
          Open<span className={css.roomy}> your data</span>
        </OpenButton>
        <button type="button" className="quiet" onClick={() => setOpen('Settings')}>
          Settings
        </button>
        <button type="button" className="quiet" onClick={() => setOpen('Share')}>
          Share
        </button>
        <a className="button quiet" href="help/index.html" target="_blank">
          Help
        </a>
      </div>
      <div className={css.floatingProgress}>
        <Progress />
      </div>
      <SafetyNet resetKey={open}>
        <Suspense>{Open && <Open onClose={() => setOpen(undefined)} />}</Suspense>
      </SafetyNet>
    </header>
  );
}
