import { memo, useMemo, useState } from 'react';
import { ComboBox, Input, Label, ListBox, ListBoxItem, Popover } from 'react-aria-components';
import { historyLength } from '../../core/data/history';
import { counted } from '../../io/write/numbers';
import { describeUser, historyNoun } from '../../reports/wording';
import { setView } from '../../state/view';
import { IconButton } from '../shared/Icon';
import { useUser, useAnalysis } from '../shared/analysis';
import { searchUsers } from './searchUsers';

export const UserPicker = memo(function UserPicker() {
  const { study, known } = useAnalysis();
  const { dataset } = study;
  const { userIds } = dataset;
  const { id, user } = useUser();
  const [query, setQuery] = useState<string>();
  const matches = useMemo(
    () => searchUsers(dataset, query ?? '').map((index) => ({ id: userIds[index], index })),
    [dataset, userIds, query],
  );
  const about = (index: number) =>
    [
      describeUser(dataset, index),
      `${counted(historyLength(known, index), historyNoun(dataset))} in training`,
    ]
      .filter(Boolean)
      .join(' · ');
  function choose(next: string | undefined) {
    if (next) setView({ user: next });
    setQuery(undefined);
  }
  const step = (by: number) => choose(userIds.at((Math.max(user, 0) + by) % userIds.length));

  return (
    <div className="user-picker">
      <ComboBox
        items={matches}
        inputValue={query ?? id}
        onInputChange={setQuery}
        value={null}
        onChange={(key) => key !== null && choose(String(key))}
        onBlur={() => setQuery(undefined)}
        allowsCustomValue
      >
        <Label>User</Label>
        <Input
          placeholder="id or trait"
          onFocus={({ target }) => target.select()}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Enter' && query && !currentTarget.getAttribute('aria-activedescendant'))
              choose(matches[0]?.id ?? query);
          }}
        />
        <Popover className="popover" placement="bottom start">
          <ListBox<(typeof matches)[number]>>
            {(match) => (
              <ListBoxItem textValue={match.id}>
                <b>{match.id}</b> <span className="aside">{about(match.index)}</span>
              </ListBoxItem>
            )}
          </ListBox>
        </Popover>
      </ComboBox>
      <IconButton icon="previous" label="Previous user" onClick={() => step(-1)} />
      <IconButton icon="next" label="Next user" onClick={() => step(1)} />
      {user >= 0 && <span className="aside about">{about(user)}</span>}
    </div>
  );
});
