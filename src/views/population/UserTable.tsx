import { format } from 'd3';
import { memo, useMemo } from 'react';
import { historyLength } from '../../core/data/history';
import { indices } from '../../core/data/sparse';
import { Outcome } from '../../core/measures/outcomes';
import { formatCount } from '../../core/numbers';
import type { RuleName } from '../../core/portfolio/switch';
import { unitsOf } from '../../engine/papers/zhang/estimator';
import { examples } from '../../engine/papers/zhang/examples';
import { popularTakers, switchPolicy } from '../../engine/papers/zhang/policies';
import { followsPaper, isPairs, type Study } from '../../engine/study';
import { toCsv } from '../../io/write/table';
import type { Selection } from '../../reports/population';
import { describeUser, listName, sideNames } from '../../reports/wording';
import { useTask } from '../../state/useTask';
import { setView, useView } from '../../state/view';
import { useAnalysis, useSettledB, type Analysis } from '../shared/analysis';
import { SelectField } from '../shared/controls/fields';
import { Save } from '../shared/controls/Save';
import { dataOf, sortedRows, Table, type Column } from '../shared/Table';
import { filters, type Filters } from './filters';
import css from './population.module.css';

const clearestIf = (study: Study, b: number, wanted: boolean, selected: Uint8Array) =>
  wanted ? examples(study, b, selected) : undefined;

const choicesIf = (study: Study, rule: RuleName, b: number) =>
  followsPaper(study) ? popularTakers(study, 'test', switchPolicy(rule, b), study.settings.n) : undefined;

/** `regret` is for the paper's method, in which a rule chooses one list or the other. */
function columnsOf(
  { study, known, mainstream }: Analysis,
  { standing, kinds, kindTitle, outcomeNames }: Selection,
  popular?: Uint8Array,
) {
  const { dataset } = study;
  const { scores, outcomes } = standing;
  const names = sideNames(study);
  const factor = followsPaper(study) ? unitsOf(study).factor : 1;
  const words = (key: string, title: string, value: (user: number) => string) => ({
    key,
    title,
    value,
    words: true,
  });
  const number = (key: string, title: string, specifier: string, value: (user: number) => number | '') => ({
    key,
    title,
    value,
    cell: (user: number) => (value(user) === '' ? '–' : format(specifier)(Number(value(user)))),
  });
  const scored = (value: (user: number) => number) => (user: number) =>
    outcomes[user] === Outcome.unscored ? '' : value(user);
  const gain = (user: number) => scores.personalized[user] - scores.popular[user];
  const regret = (user: number) => Math.max(0, gain(user) * (popular?.[user] ? 1 : -1));
  const [reward, risk] = popular ? ['Δμ', 'Δσ'] : ['Expected', 'Risk σ'];
  const [base, extra] = isPairs(study)
    ? [names.popular, 'Difference']
    : [`${names.popular} hits`, 'Extra hits'];
  const columns: (Column<number> | false | undefined)[] = [
    {
      ...words('user', 'User', (user) => dataset.userIds[user]),
      cell: (user) => (
        <button type="button" className="link">
          {dataset.userIds[user]}
        </button>
      ),
    },
    dataset.attributes.length > 0 && {
      ...words('about', 'About', (user) => describeUser(dataset, user)),
      className: `clip ${css.about}`,
    },
    words('case', kindTitle, (user) => kinds[standing.kind[user]]?.name ?? 'Nothing left'),
    popular &&
      words('choice', 'The rule picks', (user) => (popular[user] ? names.popular : names.personalized)),
    number('history', 'History', ',d', (user) => historyLength(known, user)),
    number('mainstream', 'Mainstream', '.2f', (user) => mainstream.user[user]),
    number('reward', reward, '+.3f', (user) => factor * standing.reward[user]),
    number('risk', risk, popular ? '+.3f' : '.3f', (user) => factor * standing.risk[user]),
    words('outcome', 'What happened', (user) => outcomeNames[outcomes[user]]),
    number(
      'popular',
      base,
      '.2~f',
      scored((user) => scores.popular[user]),
    ),
    number('gain', extra, '+.2~f', scored(gain)),
    popular && number('regret', 'Lost by rule', '.2~f', scored(regret)),
  ];
  return { columns: columns.filter((column) => !!column), regret };
}

const sorts = { all: 'user', clearest: '', lost: 'gain', wrong: 'regret' };

/** The selected users, sortable, with ways to find case studies among them. */
export const UserTable = memo(function UserTable({ selection }: { selection: Selection }) {
  const analysis = useAnalysis();
  const { study } = analysis;
  const { selected, standing } = selection;
  const { sort, descending, find: asked } = filters.use();
  const b = useSettledB();
  const finds: [Filters['find'], string][] = [
    ['all', 'All selected users'],
    ['lost', `Where ${listName(sideNames(study), 'popular')} won`],
    ['wrong', 'Where the rule was wrong'],
    ['clearest', 'The clearest of each case'],
  ];
  const offered = finds.slice(0, followsPaper(study) ? undefined : 2);
  const find = offered.some(([id]) => id === asked) ? asked : 'all';
  const clearest = useTask(clearestIf, study, b, find === 'clearest', selected).value;
  const rule = useView((view) => view.settings.rule);
  const choices = useTask(choicesIf, study, rule, b);
  const { columns, users } = useMemo(() => {
    const { columns, regret } = columnsOf(analysis, selection, choices.value);
    const pool =
      find === 'clearest' ? Int32Array.from(Object.values(clearest ?? {}).flat()) : indices(selected.length);
    const found = pool.filter(
      (user) =>
        selected[user] &&
        (find !== 'wrong' || regret(user) > 1e-12) &&
        (find !== 'lost' || standing.outcomes[user] === Outcome.popular),
    );
    // Users are in the order of their ids already, which is not that of text.
    if (sort === 'user') return { columns, users: descending ? found.reverse() : found };
    return { columns, users: sortedRows(found, columns, { sort, descending }) };
  }, [analysis, selection, selected, standing, choices.value, find, clearest, sort, descending]);

  return (
    <section className={`stack ${css.userTable}`} aria-label="Selected users">
      <div className="row spread">
        <h3>
          Users <span className="aside">{formatCount(users.length)} listed; choose one to explore</span>
        </h3>
        <div className="row">
          <SelectField
            label="Find"
            value={find}
            options={offered}
            onChange={(next) => filters.set({ find: next, sort: sorts[next], descending: next === 'wrong' })}
          />
          <Save name="users.csv" disabled={choices.stale} make={() => toCsv(dataOf(columns, users))}>
            Export CSV
          </Save>
        </div>
      </div>
      <Table
        label="Users"
        columns={columns}
        rows={users}
        sorting={{ sort, descending, onSort: filters.set }}
        onChoose={(user) => setView({ view: 'explore', user: study.dataset.userIds[user] })}
      />
    </section>
  );
});
