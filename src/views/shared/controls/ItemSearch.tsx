import { sort } from 'd3';
import { useMemo } from 'react';
import { matcher, searchable } from '../../../core/textMatch';
import { SearchBox } from './SearchBox';

interface ItemSearchProps {
  label: string;
  placeholder: string;
  titles: string[];
  popularity: ArrayLike<number>;
  onFind: (item: number) => void;
}

const mostMatches = 12;

/** Finds titles, the closest and then the most popular first. */
export function ItemSearch({ titles, popularity, onFind, ...words }: ItemSearchProps) {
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
  return <SearchBox {...words} find={find} show={(item) => titles[item]} onChoose={onFind} />;
}
