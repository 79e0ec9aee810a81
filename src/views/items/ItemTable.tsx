import { format } from 'd3';
import { use, useDeferredValue, useMemo, useState } from 'react';
import { genreNames, genresOf } from '../../core/data/items';
import { isPairs } from '../../engine/study';
import { formatCount } from '../../io/write/numbers';
import { toCsv } from '../../io/write/table';
import { excessOf } from '../../reports/items';
import { download } from '../shared/download';
import { SelectField } from '../shared/fields';
import { LongTable } from '../shared/LongTable';
import { Stale } from '../shared/stale';
import { choices } from './choices';
import type { ItemsProps } from './props';

interface Column {
  key: string;
  title: string;
  tone?: string;
  value: (item: number) => number;
  write: (value: number) => string;
}

function columnsOf({ study, exposures, series }: Omit<ItemsProps, 'source'>): Column[] {
  const counts = (key: string, title: string, values: Int32Array, tone?: string) => ({
    key,
    title,
    tone,
    value: (item: number) => values[item],
    write: formatCount,
  });
  return [
    counts('likes', 'Likes', exposures.likes),
    ...series.flatMap((model, k) => [
      counts(`lists${k}`, `${model.name} lists`, model.shown, model.tone),
      {
        key: `excess${k}`,
        title: 'Over-exposure',
        tone: model.tone,
        value: (item: number) => excessOf(model, item),
        write: (value: number) => (Math.round(value) ? format('+,d')(value) : '0'),
      },
      ...(isPairs(study) ? [] : [counts(`hits${k}`, 'Hits', model.hits, model.tone)]),
    ]),
  ];
}

/** Without case or accents. */
const plain = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** The selected items, searchable and sortable. */
export function ItemTable(props: ItemsProps & { selected: Int32Array; current: number }) {
  const { study, exposures, series, selected, current } = props;
  const { dataset } = study;
  const { titles, itemIds } = dataset;
  const { find = 'all', sort = 'excess0', rising = false } = choices.use();
  const [typed, setTyped] = useState('');
  const query = useDeferredValue(typed.trim());
  const stale = use(Stale);
  const columns = useMemo(() => columnsOf({ study, exposures, series }), [study, exposures, series]);
  const sorted = columns.find(({ key }) => key === sort) ?? columns[2];
  const searchable = useMemo(() => titles.map(plain), [titles]);
  const ordered = useMemo(() => {
    const keys = Float64Array.from(titles, (_, item) => (rising ? 1 : -1) * sorted.value(item));
    const kept = selected.filter(
      (item) => find === 'all' || series[0].shown[item] > 0 === (find === 'shown'),
    );
    return kept.sort((a, b) => keys[a] - keys[b]);
  }, [titles, selected, series, find, sorted, rising]);
  const items = useMemo(() => {
    const words = plain(query).split(/\s+/);
    return ordered.filter(
      (item) => itemIds[item] === query || words.every((word) => searchable[item].includes(word)),
    );
  }, [ordered, query, searchable, itemIds]);

  const genres = genresOf(dataset);
  const fullTitle = ({ key, title, tone }: Column) =>
    /^(excess|hits)/.test(key)
      ? `${series.find((model) => model.tone === tone)!.name} ${title.toLowerCase()}`
      : title;
  const save = () =>
    download(
      'items.csv',
      toCsv({
        columns: ['Id', 'Item', ...columns.map(fullTitle)],
        rows: Array.from(items, (item) => [
          itemIds[item],
          titles[item],
          ...columns.map(({ value }) => value(item)),
        ]),
      }),
    );
  function clear() {
    setTyped('');
    choices.set({ bins: undefined, find: undefined });
  }

  return (
    <section className="exposure-table" aria-label="Items">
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
        <button type="button" className="quiet" disabled={stale} onClick={save}>
          Export CSV
        </button>
      </div>
      <LongTable
        label="Items"
        rows={items}
        current={current}
        onChoose={(item) => choices.set({ item: itemIds[item] })}
        head={
          <>
            <th className="text">Item</th>
            {columns.map((column) => (
              <th
                key={column.key}
                aria-sort={column === sorted ? (rising ? 'ascending' : 'descending') : undefined}
              >
                <button
                  type="button"
                  className={column.tone}
                  aria-label={fullTitle(column)}
                  onClick={() => choices.set({ sort: column.key, rising: column === sorted && !rising })}
                >
                  {column.title}
                  {column === sorted && (rising ? ' ↑' : ' ↓')}
                </button>
              </th>
            ))}
          </>
        }
        cells={(item) => (
          <>
            <th scope="row" className="clip" title={titles[item]}>
              <button type="button" className="link">
                {titles[item]}
              </button>{' '}
              <span className="aside">{genreNames(genres, item)}</span>
            </th>
            {columns.map(({ key, value, write }) => (
              <td key={key}>{write(value(item))}</td>
            ))}
          </>
        )}
      />
      <p className="aside">
        Over-exposure is the lists that an item is in, less its fair share: the number that it would be in if
        places went in proportion to likes.
      </p>
    </section>
  );
}
