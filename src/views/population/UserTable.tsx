import { format } from 'd3';
import { memo, useMemo } from 'react';
import { historyLength } from '../../core/data/history';
import { directionOf } from '../../core/measures/measures';
import { Outcome } from '../../core/measures/outcomes';
import { sides } from '../../core/portfolio/switch';
import { unitsOf, type Study } from '../../engine/study';
import { examples } from '../../engine/tasks/plotData';
import { caseName, describeUser, listName, sideNames } from '../../reports/wording';
import { toCsv } from '../../io/write/table';
import { useTask } from '../../state/useTask';
import { setView, useView } from '../../state/view';
import { download } from '../shared/download';
import { SelectField } from '../shared/fields';
import { LongTable } from '../shared/LongTable';
import { useAnalysis } from '../shared/analysis';
import { filters, type Filters } from './filters';
import type { Population } from './usePopulation';
import { formatCount } from '../../io/write/numbers';

interface Column {
  key: string;
  title: string;
  value: (user: number) => number | string;
  show?: (value: number, user: number) => string;
}

const signed = format('+.3f');
const clearestIf = (study: Study, b: number, find: Filters['find'], selected: Uint8Array) =>
  find === 'clearest' ? examples(study, b, selected) : undefined;

/** The selected users, sortable, with ways to find case studies among them. */
export const UserTable = memo(function UserTable({ population }: { population: Population }) {
  const { study, known, mainstream } = useAnalysis();
  const { find, sort, descending } = filters.use();
  const rule = useView((view) => view.settings.rule);
  const clearest = useTask(clearestIf, study, population.b, find, population.selected).value;
  const { dataset } = study;

  const { columns, users } = useMemo(() => {
    const { optima, measure, selected, scores, outcomes, outcomeNames } = population;
    const names = sideNames(study);
    const { factor } = unitsOf(study);
    const [own, popular] = sides.map((side) => scores[side]);
    const score = (value: number, user: number) =>
      outcomes[user] === Outcome.unscored ? '–' : value.toFixed(2);
    const gain = (user: number) => directionOf(measure) * (own[user] - popular[user]);
    const regret = (user: number) => Math.max(0, gain(user) * (optima.takesPopular[rule][user] ? 1 : -1));
    const columns: Column[] = [
      { key: 'user', title: 'User', value: (user) => user },
      ...(dataset.attributes.length
        ? [{ key: 'about', title: 'About', value: (user: number) => describeUser(dataset, user) }]
        : []),
      {
        key: 'case',
        title: 'Case',
        value: (user) =>
          optima.cases[user] ? caseName(names, optima.cases[user]) : 'Nothing left to recommend',
      },
      {
        key: 'choice',
        title: 'Verdict',
        value: (user) => (optima.takesPopular[rule][user] ? names.popular : names.personalized),
      },
      { key: 'history', title: 'History', value: (user) => historyLength(known, user), show: format(',d') },
      { key: 'mainstream', title: 'Mainstream', value: (user) => mainstream.user[user], show: format('.2f') },
      { key: 'reward', title: 'Δμ', value: (user) => factor * optima.deltaMu[user], show: signed },
      { key: 'risk', title: 'Δσ', value: (user) => factor * optima.deltaSigma[user], show: signed },
      { key: 'outcome', title: 'What happened', value: (user) => outcomeNames[outcomes[user]] },
      {
        key: 'personalized',
        title: `${names.personalized} ${measure}`,
        value: (user) => own[user],
        show: score,
      },
      { key: 'popular', title: `${names.popular} ${measure}`, value: (user) => popular[user], show: score },
      {
        key: 'gain',
        title: 'Difference',
        value: gain,
        show: (value, user) => (outcomes[user] === Outcome.unscored ? '–' : format('+.2f')(value)),
      },
      { key: 'regret', title: 'Lost by the choice', value: regret, show: score },
    ];
    const pool = find === 'clearest' ? Object.values(clearest ?? {}).flat() : [...selected.keys()];
    const users = pool.filter(
      (user) =>
        selected[user] &&
        (find !== 'wrong' || regret(user) > 1e-12) &&
        (find !== 'lost' || outcomes[user] === Outcome.popular),
    );
    const { value } = columns.find(({ key }) => key === sort) ?? {};
    if (value) {
      const keys = new Map(users.map((user) => [user, value(user)]));
      const order = (a: number | string, b: number | string) => (a < b ? -1 : Number(a > b));
      users.sort((a, b) => (descending ? -1 : 1) * order(keys.get(a)!, keys.get(b)!));
    }
    return { columns, users };
  }, [population, study, dataset, known, mainstream, rule, find, clearest, sort, descending]);

  const align = ({ show }: Column) => (show ? undefined : 'text');
  function save() {
    const cell = ({ key, value, show }: Column, user: number) =>
      key === 'user' ? dataset.userIds[user] : show?.(0, user) === '–' ? '' : value(user);
    download(
      'users.csv',
      toCsv({
        columns: columns.map(({ title }) => title),
        rows: users.map((user) => columns.map((column) => cell(column, user))),
      }),
    );
  }
  const sorts = { all: 'user', clearest: '', lost: 'gain', wrong: 'regret' };

  return (
    <section className="user-table" aria-label="Users">
      <div className="row spread">
        <h3>
          Users <span className="aside">{formatCount(users.length)} listed; choose one to explore</span>
        </h3>
        <div className="row">
          <SelectField
            label="Find"
            value={find}
            options={[
              ['all', 'All selected users'],
              ['lost', `Where ${listName(sideNames(study), 'popular')} won`],
              ['wrong', 'Where the verdict was wrong'],
              ['clearest', 'The clearest of each case'],
            ]}
            onChange={(next) => filters.set({ find: next, sort: sorts[next], descending: next === 'wrong' })}
          />
          <button type="button" className="quiet" onClick={save}>
            Export CSV
          </button>
        </div>
      </div>
      <LongTable
        label="Users"
        rows={users}
        onChoose={(user) => setView({ view: 'explore', user: dataset.userIds[user] })}
        head={columns.map((column) => (
          <th
            key={column.key}
            className={align(column)}
            aria-sort={column.key === sort ? (descending ? 'descending' : 'ascending') : undefined}
          >
            <button
              type="button"
              onClick={() =>
                filters.set({
                  sort: column.key,
                  descending: column.key === sort ? !descending : Boolean(column.show),
                })
              }
            >
              {column.title}
              {column.key === sort && (descending ? ' ↓' : ' ↑')}
            </button>
          </th>
        ))}
        cells={(user) => (
          <>
            <th scope="row">
              <button type="button" className="link">
                {dataset.userIds[user]}
              </button>
            </th>
            {columns.slice(1).map((column) => (
              <td key={column.key} className={align(column)}>
                {column.show?.(column.value(user) as number, user) ?? column.value(user)}
              </td>
            ))}
          </>
        )}
      />
    </section>
  );
});
