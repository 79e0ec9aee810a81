import { extent } from 'd3';
import { useMemo, type ReactNode } from 'react';
import { observations, type Attribute, type Dataset, type Feedback } from '../../core/data/dataset';
import { shapeOf, type Bin } from '../../core/data/shape';
import { BinBars, LongTail } from '../../figures/DatasetShape';
import { summarize } from '../../io/read/report';
import { formatCount, formatShare, listed } from '../../core/numbers';
import { setView } from '../../state/view';
import { PageFigure } from '../shared/figure/PageFigure';
import css from './data.module.css';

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

function BinFigure({
  id,
  title,
  fact,
  bins,
  x,
  y,
}: Record<'id' | 'title' | 'fact' | 'x' | 'y', string> & { bins: Bin[] }) {
  return (
    <PageFigure
      id={id}
      title={title}
      heading={heading(title, fact)}
      height={HEIGHT}
      draw={(frame) => <BinBars frame={frame} description={`${title}. ${fact}.`} bins={bins} x={x} y={y} />}
      data={() => ({ columns: [x, y], rows: bins.map(({ label, count }) => [label, count]) })}
    />
  );
}

const day = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

/** The span of time, and what is known of users and items. */
function describe({ time, events, attributes, itemAttributes = [] }: Dataset): string {
  const [first = 0, last = 0] = extent(events?.time ?? time ?? []);
  const known = (whose: string, all: Attribute[]) =>
    all.length > 0 && `${whose} have ${listed(all.map(({ name }) => name))}.`;
  // Small numbers give an order, not dates.
  const dated = last > 1e8 && last < 1e11;
  return [
    dated && `From ${day.format(first * 1000)} to ${day.format(last * 1000)}.`,
    known('Users', attributes),
    known('Items', itemAttributes),
  ]
    .filter(Boolean)
    .join(' ');
}

/** The open dataset's size and shape. */
export function Overview({ dataset }: { dataset: Dataset }) {
  const { values, histories, medianHistory, tail, topTenth } = useMemo(() => shapeOf(dataset), [dataset]);
  const { value, users, items } = observations(dataset);
  const { feedback, min, max } = dataset.scale;
  const {
    events,
    kinds: byKind = {},
    about,
  } = useMemo(() => ({ ...summarize(dataset), about: describe(dataset) }), [dataset]);
  const kinds = (dataset.events?.kinds ?? []).map((label) => ({ label, count: byKind[label] }));
  const log = feedback === 'likes' && dataset.events !== undefined;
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
        {log && `${formatCount(events)} events on `}
        {formatCount(value.length)} {log ? 'user–item pairs' : rows}, {formatCount(users)} users,{' '}
        {formatCount(items)} items
        {beside ? `, with ${formatCount(beside)} ratings beside them` : ''}
      </p>
      {about && <p className="aside">{about}</p>}
      <div className={css.shape}>
        {kinds.length > 1 && (
          <BinFigure
            id="kinds"
            title="Kinds of event"
            fact={`The deepest, ${kinds.at(-1)!.label}, is ${formatShare(kinds.at(-1)!.count / events)}`}
            bins={kinds}
            x="kind"
            y="events"
          />
        )}
        {feedback !== 'likes' && (
          <BinFigure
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
        <PageFigure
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
              y={log ? 'users' : rows}
            />
          )}
          data={() => ({
            columns: ['rank', rows],
            rows: [...tail.keys()]
              .filter((rank) => tail[rank] !== tail[rank - 1])
              .map((rank) => [rank + 1, tail[rank]]),
          })}
        />
        <BinFigure
          id="histories"
          title="History lengths"
          fact={`The median user has ${medianHistory}`}
          bins={histories}
          x={`${log ? 'items' : rows} per user`}
          y="users"
        />
      </div>
    </section>
  );
}
