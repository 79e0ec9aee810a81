import './why.css';
import { memo, useState } from 'react';
import { itemsOf } from '../../core/data/sparse';
import type { UserPortfolios } from '../../core/policies/userCase';
import { sides } from '../../core/portfolio/switch';
import { all } from '../../engine/runtime/task';
import { labelOf, listOn, type Study } from '../../engine/study';
import { rankingFor } from '../../engine/tasks/reasons';
import { counted } from '../../io/write/numbers';
import { formatRank } from '../../reports/reasons';
import { fresh, useTask } from '../../state/useTask';
import { useAnalysis } from '../shared/analysis';

const rankings = (study: Study, user: number) =>
  all(sides.map((side) => rankingFor(study, listOn(study, side), user)));

const firstRows = 4;

/** The held-out likes that are in neither list, the nearest miss first. */
export const Missed = memo(function Missed({
  user,
  userPortfolios,
}: {
  user: number;
  userPortfolios: UserPortfolios;
}) {
  const { study, heldOut } = useAnalysis();
  const { value: ranked } = fresh(useTask(rankings, study, user));
  const [whole, setWhole] = useState(false);
  const listed = new Set(sides.flatMap((side) => Array.from(userPortfolios[side].items)));
  const missed = [...itemsOf(heldOut.likes, user)].filter((item) => !listed.has(item));
  if (!missed.length || !ranked) return null;
  const bestRank = (item: number) => Math.min(...ranked.map((ranking) => ranking.indexOf(item) + 1 || 1e9));
  missed.sort((a, b) => bestRank(a) - bestRank(b));
  return (
    <section className="missed" aria-label="Missed by both">
      <table className="numbers">
        <thead>
          <tr>
            <th className="text">
              <h3>
                Missed by both{' '}
                <span className="aside">{counted(missed.length, 'held-out like')}, and their ranks</span>
              </h3>
            </th>
            {sides.map((side) => (
              <th key={side}>
                <span className={side}>{labelOf(study, listOn(study, side))}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {missed.slice(0, whole ? undefined : firstRows).map((item) => (
            <tr key={item}>
              <th scope="row" className="clip" title={study.dataset.titles[item]}>
                {study.dataset.titles[item]}
              </th>
              {ranked.map((ranking, k) => (
                <td key={k}>{formatRank(ranking, item)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {missed.length > firstRows && (
        <button type="button" className="link" onClick={() => setWhole(!whole)}>
          {whole ? 'Show the nearest misses' : `Show all ${missed.length}`}
        </button>
      )}
    </section>
  );
});
