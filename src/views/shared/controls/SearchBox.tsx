import { useCombobox } from 'downshift';
import { useMemo, useState, type ReactNode } from 'react';
import css from './searchBox.module.css';

interface SearchBoxProps {
  label: string;
  placeholder: string;
  /** What it shows between searches. With one, it shows its label too. */
  value?: string;
  /** The best matches first. */
  find: (query: string) => number[];
  show: (match: number) => ReactNode;
  onChoose: (match: number) => void;
}

/** A field that offers matches while it is typed in. Enter takes the best. */
export function SearchBox({ label, placeholder, value, find, show, onChoose }: SearchBoxProps) {
  const [query, setQuery] = useState<string>();
  const matches = useMemo(() => (query ? find(query) : []), [find, query]);
  const { getLabelProps, getInputProps, getMenuProps, getItemProps, highlightedIndex } = useCombobox({
    items: matches,
    inputValue: query ?? value ?? '',
    isOpen: Boolean(query),
    selectedItem: null,
    defaultHighlightedIndex: 0,
    onStateChange({ type, selectedItem }) {
      const { InputKeyDownEnter, ItemClick, InputKeyDownEscape, InputBlur } = useCombobox.stateChangeTypes;
      const chosen = (type === InputKeyDownEnter || type === ItemClick) && typeof selectedItem === 'number';
      if (chosen) onChoose(selectedItem);
      if (chosen || type === InputKeyDownEscape || type === InputBlur) setQuery(undefined);
    },
  });
  return (
    <div className={css.searchBox}>
      <label {...getLabelProps()} className={value === undefined ? 'unseen' : undefined}>
        {label}
      </label>
      <input
        {...getInputProps({
          placeholder,
          onChange: ({ currentTarget }) => setQuery(currentTarget.value),
          onFocus: ({ currentTarget }) => currentTarget.select(),
          onBlur: () => setQuery(undefined),
        })}
      />
      <ul className="floating" {...getMenuProps()} hidden={!query}>
        {matches.map((item, index) => (
          <li
            key={item}
            {...getItemProps({ item, index })}
            data-lit={index === highlightedIndex || undefined}
          >
            {show(item)}
          </li>
        ))}
        {!matches.length && (
          <li role="option" aria-selected={false} aria-disabled className="aside">
            Nothing matches.
          </li>
        )}
      </ul>
    </div>
  );
}
