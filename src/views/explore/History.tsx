import { memo, useMemo, useState } from 'react';
import { eventsOfUser, type WhatIf } from '../../core/data/history';
import { genreNames, genresOf } from '../../core/data/items';
import { counted, formatCount, formatShare } from '../../core/numbers';
import { parts } from '../../engine/data/slices';
import { allowsWhatIf, fittedPlan } from '../../engine/plan/whatIf';
import type { Study } from '../../engine/study';
import { threeLengths } from '../../reports/casePanels';
import {
  describeTaste,
  eventColumns,
  historyFigure,
  historyRows,
  type HistoryRow,
} from '../../reports/userHistory';
import { fresh, useTask } from '../../state/useTask';
import { setView, useView } from '../../state/view';
import { askWhatIf } from '../../state/whatIf';
import { arrangePins } from '../../state/work/pins';
import { useAnalysis, useSlowTask } from '../shared/analysis';
import { IconButton } from '../shared/controls/Icon';
import { ItemSearch } from '../shared/controls/ItemSearch';
import { PageFigure } from '../shared/figure/PageFigure';
import { Table, type Column } from '../shared/Table';
import css from './below.module.css';
import { useWhatIf } from './useWhatIf';

/** A user's events, with what a what-if makes of each, and the way to change it. */
function useHistory(user: number) {
  const { study } = useAnalysis();
  const change = useWhatIf(user);
  const { value: split } = fresh(useTask(parts, study));
  const events = useMemo(() => split && eventsOfUser(study.dataset, split, user), [study, split, user]);
  const rows = useMemo(() => (events ? historyRows(study, events, change) : []), [study, events, change]);
  const id = study.dataset.userIds[user];
  const ask = (next: WhatIf) => askWhatIf(id, { ...change, ...next });
  return { study, id, rows, length: events?.known.length ?? 0, change, ask };
}

const prepare = (study: Study, wanted: boolean) => (wanted ? fittedPlan(study) : undefined);

/** The line of time, and the slider that cuts the history short. */
export const History = memo(function History({ user }: { user: number }) {
  const { study, id, rows, length, change, ask } = useHistory(user);
  // The weights take a moment to fit, which starts as the slider is approached.
  const [near, setNear] = useState(false);
  useSlowTask(prepare, near && allowsWhatIf(study));
  if (!rows.length) return null;
  const first = Math.min(length, change?.first ?? length);
  const count = `${first < length ? `first ${formatCount(first)} of ` : ''}${counted(length, 'event')}`;
  const heading = (
    <h3>
      History{' '}
      <span className="aside">
        {count}
        {rows[0].time === undefined && ', shuffled'}
      </span>{' '}
      {change && (
        <button type="button" className="link" onClick={() => askWhatIf(id)}>
          End the what-if
        </button>
      )}
    </h3>
  );
  return (
    <div>
      <PageFigure {...historyFigure(study, rows)} heading={heading} ignoresSliders />
      {allowsWhatIf(study) && length > 0 && (
        <label className="row aside slider">
          What if it were shorter?
          <input
            type="range"
            max={length}
            value={first}
            aria-valuetext={count}
            onPointerEnter={() => setNear(true)}
            onFocus={() => setNear(true)}
            onChange={({ target: { valueAsNumber: next } }) =>
              ask({ first: next < length ? next : undefined })
            }
          />
        </label>
      )}
    </div>
  );
});

const toggled = <T,>(all: T[] = [], one: T) =>
  all.includes(one) ? all.filter((each) => each !== one) : [...all, one];

/** The same events as a table, in which they can be struck out or added to. */
export const HistoryTable = memo(function HistoryTable({ user }: { user: number }) {
  const { mainstream } = useAnalysis();
  const { study, id, rows, length, change, ask } = useHistory(user);
  const { titles, itemIds } = study.dataset;
  const allowed = allowsWhatIf(study);
  const toggle = (item: number) => ask({ added: toggled(change?.added, itemIds[item]) });

  function pinLengths() {
    arrangePins(threeLengths(study, id, useView.getState().settings.b, length), { sharedAxes: true });
    setView({ view: 'cases' });
  }
  function strike({ id: event, item, role }: HistoryRow) {
    const struck = role !== 'added' && change?.struck?.includes(event);
    if (!allowed || role === 'held out' || (role === 'left out' && !struck)) return role;
    return (
      <IconButton
        icon={struck ? 'undo' : 'close'}
        label={`${struck ? 'Put back' : 'Strike out'} ${titles[item]}`}
        onClick={() => (role === 'added' ? toggle(item) : ask({ struck: toggled(change?.struck, event) }))}
      />
    );
  }
  const [name, ...details] = eventColumns(study);
  const genres = genresOf(study.dataset);
  const withGenres = (row: HistoryRow) => (
    <>
      {name.value(row)} <span className="aside">{genreNames(genres, row.item)}</span>
    </>
  );
  const columns: Column<HistoryRow>[] = [
    { ...name, cell: withGenres },
    ...details,
    {
      key: 'mainstream',
      title: 'Mainstream',
      className: css.wideOnly,
      value: ({ item }) => formatShare(mainstream.item[item]),
    },
    { key: 'role', title: 'Use', value: ({ role }) => role, cell: strike },
  ];
  return (
    <section className={`stack ${css.history}`} aria-label="Events">
      <p className="aside">
        {length
          ? `This user is ${describeTaste(mainstream, user)}.`
          : 'This user is cold: the training data holds nothing of theirs.'}
      </p>
      {allowed && (
        <div className="row spread">
          <ItemSearch
            label="An item to add"
            placeholder="What if they also liked…"
            titles={titles}
            popularity={mainstream.item}
            onFind={(item) => change?.added?.includes(itemIds[item]) || toggle(item)}
          />
          <button type="button" disabled={length < 3} onClick={pinLengths}>
            Compare three lengths
          </button>
        </div>
      )}
      <Table
        label="The user’s events"
        className={css.events}
        columns={columns}
        rows={rows.toReversed()}
        rowClass={({ role }) => (role === 'left out' ? css.leftOut : undefined)}
      />
    </section>
  );
});
