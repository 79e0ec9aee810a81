import { useMemo, useState } from 'react';
import { ComboBox, Input, Label, ListBox, ListBoxItem, Popover } from 'react-aria-components';
import { setView } from '../../state/view';
import { useUser, useAnalysis } from '../shared/analysis';
import { searchUsers } from './searchUsers';
import css from './shell.module.css';

/** The user's id, in a field that finds others by id or trait. */
export function UserSearch({ about }: { about: (user: number) => string }) {
  const { dataset } = useAnalysis().study;
  const { id } = useUser();
  const [query, setQuery] = useState<string>();
  const matches = useMemo(
    () => searchUsers(dataset, query ?? '').map((index) => ({ id: dataset.userIds[index], index })),
    [dataset, query],
  );
  function choose(user: string) {
    setView({ user });
    setQuery(undefined);
  }
  return (
    <ComboBox
      className={css.userSearch}
      items={query === undefined ? [] : matches}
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
          if (key !== 'Enter' || !query || currentTarget.getAttribute('aria-activedescendant')) return;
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
  );
}
