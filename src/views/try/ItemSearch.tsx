import { sort } from 'd3';
import { useMemo } from 'react';
import { matcher, searchable } from '../../core/textMatch';
import { SearchBox } from '../shared/controls/SearchBox';

interface ItemSearchProps {
  titles: string[];
  popularity: Int32Array;
  onFind: (item: number) => void;
}

const mostMatches = 12;

/** Finds titles, the closest and then the most popular first. */
export function ItemSearch({ titles, popularity, onFind }: ItemSearchProps) {
  const find = useMemo(() => {
    let index: string[] | undefined;
    return (query: string) => {
      const texts = (index ??= titles.map(searchable));
      const [whole, holds] = [searchable(query), matcher(query)];
      const closeness = (item: number) =>
        Number(texts[item] === whole) +
        Number(whole.split(' ').every((word) => texts[item].includes(` ${word}`)));
      const found = [...texts.keys()].filter((item) => holds(texts[item]));
      return sort(
        found,
        (item) => -closeness(item),
        (item) => -popularity[item],
      ).slice(0, mostMatches);
    };
  }, [titles, popularity]);
  return (
    <SearchBox
      label="Search for an item that you know"
      placeholder="Search for one you know"
      find={find}
      show={(item) => titles[item]}
      onChoose={onFind}
    />
  );
}
