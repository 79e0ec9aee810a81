import { memo, useCallback } from 'react';
import { historyLength } from '../../core/data/history';
import { counted } from '../../core/numbers';
import { describeUser, historyNoun } from '../../reports/wording';
import { setView } from '../../state/view';
import { useAnalysis, useUser } from '../shared/analysis';
import { IconButton } from '../shared/controls/Icon';
import { SearchBox } from '../shared/controls/SearchBox';
import { searchUsers } from './searchUsers';
import css from './shell.module.css';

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
  const find = useCallback((query: string) => searchUsers(dataset, query), [dataset]);

  return (
    <div className={css.userPicker}>
      <SearchBox
        label="User"
        placeholder="id or trait"
        value={id}
        find={find}
        show={(match) => (
          <>
            <b>{userIds[match]}</b> <span className="aside">{about(match)}</span>
          </>
        )}
        onChoose={(match) => setView({ user: userIds[match] })}
      />
      <IconButton icon="previous" label="Previous user" onClick={() => step(-1)} />
      <IconButton icon="next" label="Next user" onClick={() => step(1)} />
      {user >= 0 && <span className={`aside ${css.about}`}>{about(user)}</span>}
    </div>
  );
});
