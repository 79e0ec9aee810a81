import { format } from 'd3';
import { useDeferredValue, useMemo, useState } from 'react';
import { genreNames, genresOf } from '../../core/data/items';
import { formatCount } from '../../core/numbers';
import { matcher, searchable } from '../../core/textMatch';
import { isPairs } from '../../engine/study';
import { toCsv } from '../../io/write/table';
import { excessOf } from '../../reports/items';
import { SelectField } from '../shared/controls/fields';
import { Save } from '../shared/controls/Save';
import { dataOf, sortedRows, Table, type Column } from '../shared/Table';
import { choices } from './choices';
import css from './items.module.css';
import type { ItemsProps } from './props';

function columnsOf({ study, exposures, series }: Omit<ItemsProps, 'source'>): Column<number>[] {
  const { titles } = study.dataset;
  const genres = genresOf(study.dataset);
  const counts = (key: string, title: string, values: Int32Array) => ({
    key,
    title,
    value: (item: number) => values[item],
    cell: (item: number) => formatCount(values[item]),
  });
  return [
    {
      key: 'item',
      title: 'Item',
      words: true,
      className: 'clip',
      value: (item) => titles[item],
      cell: (item) => (
        <>
          <button type="button" className="link" title={titles[item]}>
            {titles[item]}
          </button>{' '}
          <span className="aside">{genreNames(genres, item)}</span>
        </>
      ),
    },
    counts('likes', 'Likes', exposures.likes),
    ...series.flatMap((model, k) => {
      const excess = (item: number) => excessOf(model, item);
      const signed = (item: number) => (Math.round(excess(item)) ? format('+,d')(excess(item)) : '0');
      const heads = [`${model.name} lists`, 'Over-exposure', 'Hits'];
      return [
        counts(`lists${k}`, heads[0], model.shown),
        { key: `excess${k}`, title: `${model.name} over-exposure`, value: excess, cell: signed },
        ...(isPairs(study) ? [] : [counts(`hits${k}`, `${model.name} hits`, model.hits)]),
      ].map((column, j) => ({ ...column, head: <span className={model.tone}>{heads[j]}</span> }));
    }),
  ];
}

/** The selected items, searchable and sortable. */
export function ItemTable(props: ItemsProps & { selected: Int32Array; current: number }) {
  const { study, exposures, series, selected, current } = props;
  const { dataset } = study;
  const { titles, itemIds } = dataset;
  const { find = 'all', sort = 'excess0', rising = false } = choices.use();
  const [typed, setTyped] = useState('');
  const query = useDeferredValue(typed.trim());

  const columns = useMemo(() => columnsOf({ study, exposures, series }), [study, exposures, series]);

  const index = useMemo(() => titles.map(searchable), [titles]);
  const ordered = useMemo(() => {
    const kept = selected.filter(
      (item) => find === 'all' || series[0].shown[item] > 0 === (find === 'shown'),
    );
    return sortedRows(kept, columns, { sort, descending: !rising });
  }, [selected, series, find, columns, sort, rising]);
  const items = useMemo(() => {
    const matches = matcher(query);
    return ordered.filter((item) => itemIds[item] === query || matches(index[item]));
  }, [ordered, query, index, itemIds]);

  const csv = () =>
    toCsv(dataOf([{ key: 'id', title: 'Id', value: (item) => itemIds[item] }, ...columns], items));

  function clear() {
    setTyped('');
    choices.set({ bins: undefined, find: undefined });
  }

  return (
    <section className={`stack ${css.exposureTable}`} aria-label="Selected items">
      <div className="row">
        <input
          type="search"
          aria-label="Search the items"
          placeholder="Search by title or id"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <SelectField
          label="Show"
          hideLabel
          value={find}
          options={[
            ['all', 'Shown or not'],
            ['shown', `Shown by ${series[0].name}`],
            ['never', `Never shown by ${series[0].name}`],
          ]}
          onChange={(next) =>
            choices.set({ find: next, sort: next === 'never' ? 'likes' : undefined, rising: undefined })
          }
        />
        <b role="status">
          {formatCount(items.length)} of {formatCount(exposures.candidates.length)} items
        </b>
        <button
          type="button"
          className="quiet"
          disabled={items.length === exposures.candidates.length}
          onClick={clear}
        >
          Clear
        </button>
        <Save name="items.csv" make={csv}>
          Export CSV
        </Save>
      </div>
      <Table
        label="Items"
        columns={columns}
        rows={items}
        current={current}
        onChoose={(item) => choices.set({ item: itemIds[item] })}
        sorting={{
          sort,
          descending: !rising,
          onSort: (next) => choices.set({ sort: next.sort, rising: !next.descending }),
        }}
      />
      <p className="aside">
        Over-exposure is the lists that an item is in, less its fair share: the number that it would be in if
        places went in proportion to likes.
      </p>
    </section>
  );
}
