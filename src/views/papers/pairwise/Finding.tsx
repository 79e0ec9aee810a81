import { describeCpr, describeGiven } from '../../../reports/kalloori';
import type { GivenTable } from '../../../engine/papers/kalloori/table';
import { counted } from '../../../core/numbers';

export function Finding({ tables, noun }: { tables: GivenTable[]; noun: string }) {
  return (
    <section className="stack">
      <h2>How well can a few preferences rank the rest?</h2>
      {tables.map((table) => (
        <div key={table.given}>
          <p className="lede">
            <b>From {counted(table.given, noun)} a user,</b> {describeCpr(table)}
          </p>
          <p className="aside">{describeGiven(table)}</p>
        </div>
      ))}
    </section>
  );
}
