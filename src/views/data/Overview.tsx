import { useMemo, type ReactNode } from 'react';
import { observations, type Dataset, type Feedback } from '../../core/data/dataset';
import { shapeOf, type Bin } from '../../core/data/shape';
import { BinBars, LongTail } from '../../figures/DatasetShape';
import { formatCount, formatShare } from '../../io/write/numbers';
import { setView } from '../../state/view';
import { Plate } from '../shared/Plate';

export const rowNouns: Record<Feedback, string> = {
  ratings: 'ratings',
  counts: 'counts',
  likes: 'likes',
  pairs: 'comparisons',
};
const valueNouns: Record<Feedback, string> = {
  ratings: 'rating',
  counts: 'count',
  likes: 'like',
  pairs: 'outcome',
};
const HEIGHT = 15;

const heading = (title: string, fact: string): ReactNode => (
  <>
    <h3>{title}</h3>
    <p className="aside">{fact}</p>
  </>
);

function BinPlate({
  id,
  title,
  fact,
  bins,
  x,
  y,
}: Record<'id' | 'title' | 'fact' | 'x' | 'y', string> & { bins: Bin[] }) {
  return (
    <Plate
      id={id}
      title={title}
      heading={heading(title, fact)}
      height={HEIGHT}
      draw={(frame) => <BinBars frame={frame} description={`${title}. ${fact}.`} bins={bins} x={x} y={y} />}
      data={() => ({ columns: [x, y], rows: bins.map(({ label, count }) => [label, count]) })}
    />
  );
}

/** The open dataset's size and shape. */
export function Overview({ dataset }: { dataset: Dataset }) {
  const { values, histories, medianHistory, tail, topTenth } = useMemo(() => shapeOf(dataset), [dataset]);
  const { value, users, items } = observations(dataset);
  const { feedback, min, max } = dataset.scale;
  const rows = rowNouns[feedback];
  const beside = feedback === 'pairs' && dataset.ratings.value.length;
  const ties = values.find(({ label }) => label === 'tied')?.count ?? 0;
  const tailFact = `The top tenth of items has ${formatShare(topTenth)}`;
  return (
    <section className="stack">
      <div className="row spread">
        <div className="clip">
          <h2 className="clip">
            {dataset.name} {dataset.synthetic && <span className="badge">synthetic</span>}
          </h2>
        </div>
        <button type="button" onClick={() => setView({ view: 'explore' })}>
          Explore it
        </button>
      </div>
      <p>
        {formatCount(value.length)} {rows}, {formatCount(users)} users, {formatCount(items)} items
        {beside ? `, with ${formatCount(beside)} ratings beside them` : ''}
      </p>
      <div className="shape">
        {feedback !== 'likes' && (
          <BinPlate
            id="values"
            title={`Spread of ${valueNouns[feedback]}s`}
            fact={
              feedback === 'pairs'
                ? `Ties are ${formatShare(ties / value.length)}`
                : `From ${min} to ${max.toLocaleString('en-US')}`.replace('-', '−')
            }
            bins={values}
            x={valueNouns[feedback]}
            y="rows"
          />
        )}
        <Plate
          id="long-tail"
          title="Long tail"
          heading={heading('Long tail', tailFact)}
          height={HEIGHT}
          draw={(frame) => (
            <LongTail
              frame={frame}
              description={`Long tail. ${tailFact}.`}
              tail={tail}
              x="items, best known first"
              y={rows}
            />
          )}
          data={() => ({
            columns: ['rank', rows],
            rows: [...tail.keys()]
              .filter((rank) => tail[rank] !== tail[rank - 1])
              .map((rank) => [rank + 1, tail[rank]]),
          })}
        />
        <BinPlate
          id="histories"
          title="History lengths"
          fact={`The median user has ${medianHistory}`}
          bins={histories}
          x={`${rows} per user`}
          y="users"
        />
      </div>
    </section>
  );
}
