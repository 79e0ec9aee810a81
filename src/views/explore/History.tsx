import { format } from 'd3';
import { memo, useMemo } from 'react';
import { fromCommonScale } from '../../core/data/dataset';
import { historyOf } from '../../core/data/history';
import { formatShare } from '../../io/write/numbers';
import { useWorkbench } from '../shared/workbench';

const mostRows = 200;
const valueNames = { ratings: 'Rating', counts: 'Plays', likes: '', pairs: 'Won' };

/** What the models know of the user. */
export const History = memo(function History({ user }: { user: number }) {
  const { study, known, mainstream } = useWorkbench();
  const { titles, scale } = study.dataset;
  const history = useMemo(
    () =>
      historyOf(known, user).sort(
        (a, b) => b.value - a.value || mainstream.item[b.item] - mainstream.item[a.item],
      ),
    [known, user, mainstream],
  );
  if (!history.length)
    return <p className="aside">This user is cold: the training data holds nothing of theirs.</p>;
  const others = mainstream.user.filter((taste) => taste > 0);
  const rank = others.filter((taste) => taste < mainstream.user[user]).length / others.length;
  const inFileUnits = fromCommonScale(scale);
  const show = (value: number) =>
    scale.feedback === 'pairs'
      ? formatShare(value)
      : scale.feedback !== 'likes' && format(scale.feedback === 'counts' ? ',d' : '.2~f')(inFileUnits(value));
  return (
    <section className="history" aria-label="History">
      <h3>
        History <span className="aside">more mainstream than {formatShare(rank)} of users</span>
      </h3>
      <div className="scroller" role="region" aria-label="Items in the training data" tabIndex={0}>
        <table className="numbers">
          <thead>
            <tr>
              <th className="text">Item</th>
              <th>Mainstream</th>
              {scale.feedback !== 'likes' && <th>{valueNames[scale.feedback]}</th>}
            </tr>
          </thead>
          <tbody>
            {history.slice(0, mostRows).map(({ item, value }) => (
              <tr key={item}>
                <td className="text clip" title={titles[item]}>
                  {titles[item]}
                </td>
                <td>
                  <span className="gauge" role="img" aria-label={formatShare(mainstream.item[item])}>
                    <span style={{ width: `${100 * mainstream.item[item]}%` }} />
                  </span>
                </td>
                {scale.feedback !== 'likes' && <td>{show(value)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
        {history.length > mostRows && <p className="aside">and {history.length - mostRows} more</p>}
      </div>
    </section>
  );
});
