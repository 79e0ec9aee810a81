import { methodSettings } from '../../engine/settings/settings';
import { estimators } from '../../engine/settings/settingsSchema';
import { useSession } from '../../state/session';
import { setSettings, useView } from '../../state/view';

const names = { learned: 'Against the popular list', paper: 'As in Zhang et al.' };

/** How risk is measured: one switch for the whole app. Comparisons have only the paper's way. */
export function Method() {
  const chosen = useView(({ settings }) => settings.estimator);
  if (useSession(({ dataset }) => dataset?.scale.feedback === 'pairs')) return null;
  return (
    <div className="method" role="group" aria-label="Method">
      {estimators.map((name) => (
        <button
          key={name}
          type="button"
          aria-current={name === chosen}
          onClick={() => name !== chosen && setSettings(methodSettings(name))}
        >
          {names[name]}
        </button>
      ))}
    </div>
  );
}
