import { memo, useDeferredValue } from 'react';
import { historyLength } from '../../core/data/history';
import { counted } from '../../core/numbers';
import { describeUser, historyNoun } from '../../reports/wording';
import { setView } from '../../state/view';
import { IconButton } from '../shared/controls/Icon';
import { useUser, useAnalysis } from '../shared/analysis';
import { later } from '../shared/later';
import css from './shell.module.css';

const UserSearch = later(async () => (await import('./UserSearch')).UserSearch);

export const UserPicker = memo(function UserPicker() {
  const { study, known } = useAnalysis();
  const { dataset } = study;
  const { userIds } = dataset;
  const { id, user } = useUser();
  const about = (index: number) =>
    [describeUser(dataset, index), `${counted(historyLength(known, index), historyNoun(dataset))} `]
      .filter(Boolean)
      .join(' · ');
  const step = (by: number) => setView({ user: userIds.at((Math.max(user, 0) + by) % userIds.length) });
  // The search's code is large, and so is fetched after the first plot.
  const searchable = useDeferredValue(true, false);

  return (
    <div className={css.userPicker} aria-busy={!searchable}>
      {searchable ? (
        <UserSearch about={about} />
      ) : (
        <div className={css.userSearch} inert>
          <label>User</label>
          <input value={id} readOnly />
        </div>
      )}
      <IconButton icon="previous" label="Previous user" onClick={() => step(-1)} />
      <IconButton icon="next" label="Next user" onClick={() => step(1)} />
      {user >= 0 && <span className={`aside ${css.about}`}>{about(user)}</span>}
    </div>
  );
});
