import { methods } from '../../../core/pairwise/given/methods';
import { describeGiven, isSignificant } from '../../../reports/kalloori';
import type { GivenTable } from '../../../engine/tasks/pairwiseGiven';
import { counted } from '../../../engine/wording';
import { formatScore } from '../../../io/write/numbers';

const inWords = new Intl.ListFormat('en-GB');

/** How CPR stands against the rest on the measure that it was tuned for. */
function standing({ rows: [cpr, ...others], measures: [measure] }: GivenTable): string {
  const own = cpr.cells[measure];
  if (!own) return cpr.diverged ? 'CPR diverged.' : `No held-out data bears on ${measure}.`;
  const relations = ['beats', 'is not clearly different from', 'loses to'].flatMap((relation, place) => {
    const names = others
      .filter(({ name, cells: { [measure]: cell } }) => {
        if (!cell || methods[name].extra) return false;
        return place === (isSignificant(cell) ? (cell.mean < own.mean ? 0 : 2) : 1);
      })
      .map(({ name }) => name);
    return names.length ? `${relation} ${inWords.format(names)}` : [];
  });
  return `CPR’s ${measure} of ${formatScore(own.mean)} ${relations.join('; ')}.`;
}

export function Finding({ tables, noun }: { tables: GivenTable[]; noun: string }) {
  return (
    <section className="stack">
      <h2>How well can a few preferences rank the rest?</h2>
      {tables.map((table) => (
        <div key={table.given}>
          <p className="finding">
            <b>From {counted(table.given, noun)} a user,</b> {standing(table)}
          </p>
          <p className="aside">{describeGiven(table)}</p>
        </div>
      ))}
    </section>
  );
}
