import { useState } from 'react';
import { observations, type Attribute, type Dataset, type Feedback } from '../../core/data/dataset';
import type { Portrait } from '../../core/data/portrait';
import { indices } from '../../core/data/sparse';
import { formatCount, listed, unbroken } from '../../core/numbers';
import { portrait } from '../../engine/data/portrait';
import type { Study } from '../../engine/study';
import { portraitFigures, type Lead } from '../../reports/portrait';
import { useTask } from '../../state/useTask';
import { setView } from '../../state/view';
import { choices } from '../items/choices';
import { Dialog } from '../shared/controls/Dialog';
import { PageFigure } from '../shared/figure/PageFigure';
import { Table, type Column } from '../shared/Table';
import { WhenReady } from '../shared/Waiting';
import css from './data.module.css';

export const rowNouns: Record<Feedback, string> = {
  ratings: 'ratings',
  counts: 'counts',
  likes: 'likes',
  pairs: 'comparisons',
};

/** What is known of users and items. */
function describe({ attributes, itemAttributes = [] }: Dataset): string {
  const known = (whose: string, all: Attribute[]) =>
    all.length ? `${whose} have ${listed(all.map(({ name }) => name))}. ` : '';
  return known('Users', attributes) + known('Items', itemAttributes);
}

/** The users or items behind a figure. Each leads on to its own view. */
function LeaderTable({ dataset, of, unit, leaders: { index, count } }: Lead & { dataset: Dataset }) {
  const name = (row: number) => (of === 'User' ? dataset.userIds : dataset.titles)[index[row]];
  function open(row: number) {
    if (of === 'User') return setView({ view: 'explore', user: name(row) });
    choices.set({ item: dataset.itemIds[index[row]] });
    setView({ view: 'items' });
  }
  const cell = (row: number) => (
    <button type="button" className="link">
      {name(row)}
    </button>
  );
  const columns: Column<number>[] = [
    { key: 'name', title: of, className: 'clip', value: name, cell },
    { key: 'count', title: unit, value: (row) => formatCount(count[row]) },
  ];
  return <Table label={`${of}s`} columns={columns} rows={indices(index.length)} onChoose={open} />;
}

function PortraitFigures({ study, found }: { study: Study; found: Portrait }) {
  const [shown, show] = useState<Lead>();
  return (
    <div className={css.portrait}>
      {portraitFigures(study, found).map(({ sentence, lead, ...figure }) => (
        <div key={figure.id}>
          <PageFigure {...figure} heading={<h3>{figure.title}</h3>} ignoresSliders />
          <p className="aside">
            {unbroken(sentence)}{' '}
            {Boolean(lead?.leaders.index.length) && (
              <button type="button" className="link" onClick={() => show(lead)}>
                {lead!.label}
              </button>
            )}
          </p>
        </div>
      ))}
      {shown && (
        <Dialog title={shown.label} onClose={() => show(undefined)}>
          <LeaderTable dataset={study.dataset} {...shown} />
        </Dialog>
      )}
    </div>
  );
}

/** The open dataset's size and portrait. */
export function Overview({ study }: { study: Study }) {
  const { dataset } = study;
  const outcome = useTask(portrait, study);
  const { value, users, items } = observations(dataset);
  const { feedback } = dataset.scale;
  const log = feedback === 'likes' ? dataset.events : undefined;
  const beside = feedback === 'pairs' && dataset.ratings.value.length;
  const about = describe(dataset);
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
        {log && `${formatCount(log.value.length)} events on `}
        {formatCount(value.length)} {log ? 'user–item pairs' : rowNouns[feedback]}, {formatCount(users)}{' '}
        users, {formatCount(items)} items
        {beside ? `, with ${formatCount(beside)} ratings beside them` : ''}
      </p>
      {about && <p className="aside">{about}</p>}
      <WhenReady outcome={outcome} quiet>
        {(found, [of]) => <PortraitFigures study={of} found={found} />}
      </WhenReady>
    </section>
  );
}
