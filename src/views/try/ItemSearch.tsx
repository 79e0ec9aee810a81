import { useMemo, useState } from 'react';
import { ComboBox, Input, ListBox, ListBoxItem, Popover } from 'react-aria-components';
import { matcher, searchable } from '../../core/textMatch';

interface ItemSearchProps {
  titles: string[];
  popularity: Int32Array;
  onFind: (item: number) => void;
}

const mostMatches = 12;

/** Finds titles, the closest and then the most popular first. */
export function ItemSearch({ titles, popularity, onFind }: ItemSearchProps) {
  const [query, setQuery] = useState('');
  const searching = Boolean(query);
  const index = useMemo(() => (searching ? titles.map(searchable) : []), [titles, searching]);
  const matches = useMemo(() => {
    const [whole, holds] = [searchable(query), matcher(query)];
    const words = whole.split(' ');
    const closeness = (item: number) =>
      Number(index[item] === whole) + Number(words.every((word) => index[item].includes(` ${word}`)));
    return [...index.keys()]
      .filter((item) => holds(index[item]))
      .map((id) => ({ id, closeness: closeness(id) }))
      .sort((a, b) => b.closeness - a.closeness || popularity[b.id] - popularity[a.id])
      .slice(0, mostMatches);
  }, [index, popularity, query]);
  function choose(item: number): void {
    setQuery('');
    onFind(item);
  }
  return (
    <ComboBox
      aria-label="Search for an item that you know"
      items={matches}
      inputValue={query}
      onInputChange={setQuery}
      value={null}
      onChange={(key) => key !== null && choose(Number(key))}
      allowsCustomValue
      allowsEmptyCollection={searching}
    >
      <Input
        placeholder="Search for one you know"
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Enter' && matches.length && !currentTarget.getAttribute('aria-activedescendant'))
            choose(matches[0].id);
        }}
      />
      <Popover className="popover" placement="bottom start">
        <ListBox<(typeof matches)[number]> renderEmptyState={() => 'No title matches.'}>
          {({ id }) => <ListBoxItem textValue={titles[id]}>{titles[id]}</ListBoxItem>}
        </ListBox>
      </Popover>
    </ComboBox>
  );
}
