import { memo } from 'react';
import { formatShare } from '../../core/numbers';
import type { KnownItem } from '../../figures/cases/casePanel';
import { describeTaste, knownItems } from '../../reports/userHistory';
import { useAnalysis } from '../shared/analysis';
import { Table, type Column } from '../shared/Table';
import css from './below.module.css';

const valueNames = { ratings: 'Rating', counts: 'Plays', likes: '', pairs: 'Won' };

/** What the models know of the user. */
export const History = memo(function History({ user }: { user: number }) {
  const { study, known, mainstream } = useAnalysis();
  const { feedback } = study.dataset.scale;
  const history = knownItems(study.dataset, { known, mainstream }, user);
  if (!history.length)
    return <p className="aside">This user is cold: the training data holds nothing of theirs.</p>;
  const columns: Column<KnownItem>[] = [
    {
      key: 'item',
      title: 'Item',
      value: ({ title }) => title,
      cell: ({ title, genres }) => (
        <>
          {title} <span className="aside">{genres}</span>
        </>
      ),
    },
    { key: 'mainstream', title: 'Mainstream', value: (item) => formatShare(item.mainstream) },
    ...(feedback === 'likes'
      ? []
      : [{ key: 'value', title: valueNames[feedback], value: ({ value }: KnownItem) => value }]),
  ];
  return (
    <section className={css.history} aria-label="History">
      <h3>
        History <span className="aside">{describeTaste(mainstream, user)}</span>
      </h3>
      <Table label="Items in the training data" columns={columns} rows={history} />
    </section>
  );
});
