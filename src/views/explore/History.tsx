import { memo } from 'react';
import { describeTaste, knownItems } from '../../reports/userHistory';
import { formatShare } from '../../io/write/numbers';
import { useAnalysis } from '../shared/analysis';

const mostRows = 200;
const valueNames = { ratings: 'Rating', counts: 'Plays', likes: '', pairs: 'Won' };

/** What the models know of the user. */
export const History = memo(function History({ user }: { user: number }) {
  const { study, known, mainstream } = useAnalysis();
  const { feedback } = study.dataset.scale;
  const history = knownItems(study.dataset, { known, mainstream }, user);
  if (!history.length)
    return <p className="aside">This user is cold: the training data holds nothing of theirs.</p>;
  return (
    <section className="history" aria-label="History">
      <h3>
        History <span className="aside">{describeTaste(mainstream, user)}</span>
      </h3>
      <div className="scroller" role="region" aria-label="Items in the training data" tabIndex={0}>
        <table className="numbers">
          <thead>
            <tr>
              <th className="text">Item</th>
              <th>Mainstream</th>
              {feedback !== 'likes' && <th>{valueNames[feedback]}</th>}
            </tr>
          </thead>
          <tbody>
            {history.slice(0, mostRows).map((item, row) => (
              <tr key={row}>
                <td className="text clip" title={[item.title, item.genres].filter(Boolean).join(' · ')}>
                  {item.title} <span className="aside">{item.genres}</span>
                </td>
                <td>
                  <span className="gauge" role="img" aria-label={formatShare(item.mainstream)}>
                    <span style={{ width: `${100 * item.mainstream}%` }} />
                  </span>
                </td>
                {feedback !== 'likes' && <td>{item.value}</td>}
              </tr>
            ))}
          </tbody>
        </table>
        {history.length > mostRows && <p className="aside">and {history.length - mostRows} more</p>}
      </div>
    </section>
  );
});
