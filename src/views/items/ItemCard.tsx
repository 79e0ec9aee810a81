import { format, max, scaleUtc, utcFormat } from 'd3';
import { useEffect, useMemo, useRef, useState } from 'react';
import { genreNames, genresOf, pricesOf } from '../../core/data/items';
import { hitsAmong } from '../../core/measures/measures';
import { listOf } from '../../core/models/model';
import { counted, formatCount } from '../../core/numbers';
import { cutOf } from '../../engine/data/timeline';
import { itemDetails } from '../../engine/items/exposure';
import { isPairs, type Study } from '../../engine/study';
import { LineChart } from '../../figures/LineChart';
import { datasetName } from '../../reports/caption';
import { formatDay } from '../../reports/wording';
import { notify } from '../../state/session';
import { useTask } from '../../state/useTask';
import { useView } from '../../state/view';
import { askWhy } from '../../state/why';
import { setRules } from '../results/Rules';
import { CheckField } from '../shared/controls/fields';
import { IconButton } from '../shared/controls/Icon';
import { PageFigure } from '../shared/figure/PageFigure';
import { ToneMark } from '../shared/ToneMark';
import { WhenReady } from '../shared/Waiting';
import { choices } from './choices';
import css from './items.module.css';
import type { ItemsProps } from './props';

/** One item: who gets it, when it was active, and what is liked with it. */
export function ItemCard(props: ItemsProps & { item: number }) {
  const { study, exposures, series, item } = props;
  const { dataset } = study;
  const card = useRef<HTMLElement>(null);
  // It may open far from the row or the mark that was chosen.
  useEffect(() => {
    card.current?.focus({ preventScroll: true });
    card.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  const price = useMemo(() => pricesOf(dataset)?.[item], [dataset, item]);
  const facts = [
    genreNames(genresOf(dataset), item),
    price !== undefined && `price ${format(',~f')(price)}`,
    `${counted(exposures.likes[item], 'like')} in training`,
  ];
  return (
    <section className={`stack ${css.itemCard}`} aria-label="Item" ref={card} tabIndex={-1}>
      <header>
        <h2>{dataset.titles[item]}</h2>
        <IconButton icon="close" label="Close the item" onClick={() => choices.set({ item: undefined })} />
        <p className="aside">{facts.filter(Boolean).join(' · ')}</p>
      </header>
      <Exclusion study={study} id={dataset.itemIds[item]} />
      {series.map((model) => (
        <Recipients key={model.tone} {...props} model={model} />
      ))}
      <WhenReady outcome={useTask(itemDetails, study, item)}>
        {({ activity, neighbours }) => (
          <>
            {activity && <Activity study={study} title={dataset.titles[item]} {...activity} />}
            <div>
              <h3>
                Neighbours <span className="aside">most often liked by the same users, by cosine</span>
              </h3>
              {!neighbours.length && <p className="aside">Nothing was liked together with it.</p>}
              <ol className={css.neighbours}>
                {neighbours.map((other) => (
                  <li key={other.item}>
                    <button
                      type="button"
                      className="link clip"
                      onClick={() => choices.set({ item: dataset.itemIds[other.item] })}
                    >
                      {dataset.titles[other.item]}
                    </button>
                    {other.value.toFixed(2)}
                  </li>
                ))}
              </ol>
            </div>
          </>
        )}
      </WhenReady>
    </section>
  );
}

function Exclusion({ study, id }: { study: Study; id: string }) {
  const excluded = useView(({ settings }) => settings.constraints.exclude) ?? [];
  function toggle(never: boolean) {
    const ids = never ? [...excluded, id] : excluded.filter((other) => other !== id);
    const problem = setRules(study, { constraints: { exclude: ids.length ? ids : null } });
    if (problem) notify('error', problem);
  }
  return (
    <CheckField checked={excluded.includes(id)} onChange={toggle}>
      Never recommend this item
    </CheckField>
  );
}

function Recipients({
  study,
  exposures,
  model,
  item,
}: ItemsProps & { model: ItemsProps['series'][number]; item: number }) {
  const { users, heldOut } = exposures;
  const { userIds, itemIds } = study.dataset;
  const [most, setMost] = useState(12);
  const recipients = useMemo(
    () => users.filter((user) => listOf(model.lists, user).includes(item)),
    [users, model, item],
  );
  const hits = isPairs(study) ? '' : `${counted(model.hits[item], 'hit')} ✓; `;
  return (
    <div role="group" aria-label={`Users who get it from ${model.name}`}>
      <h3>
        <span className={model.tone}>
          <ToneMark tone={model.tone} /> {model.name}
        </span>{' '}
        {recipients.length ? `gives it to ${counted(recipients.length, 'user')}` : 'never shows it'}{' '}
        {recipients.length > 0 && <span className="aside">{hits}click one to see why</span>}
      </h3>
      <div className={`row ${css.recipients}`}>
        {Array.from(recipients.subarray(0, most), (user) => (
          <button
            key={user}
            type="button"
            title={`Why user ${userIds[user]} gets it`}
            onClick={() => askWhy({ user: userIds[user], item: itemIds[item], side: model.tone })}
          >
            {userIds[user]}
            {hitsAmong(heldOut, user, [item])[0] && <b className="accent"> ✓</b>}
          </button>
        ))}
        {recipients.length > most && (
          <button type="button" className="quiet" onClick={() => setMost(most * 4)}>
            {formatCount(recipients.length - most)} more
          </button>
        )}
      </div>
    </div>
  );
}

function Activity({
  study,
  title,
  at,
  counts,
}: {
  study: Study;
  title: string;
  at: number[];
  counts: number[];
}) {
  const dates = scaleUtc([1000 * at[0], 1000 * at.at(-1)!], [0, 1]);
  const cut = cutOf(study);
  const days = (at.at(-1)! - at[0]) / 86_400;
  const writeDate = utcFormat(days > 1000 ? '%Y' : days > 90 ? '%b %Y' : days > 3 ? '%-d %b' : '%H:%M');
  const heading = `events in each of ${at.length} equal periods${Number.isFinite(cut) ? '; the line is the cut' : ''}`;
  return (
    <PageFigure
      id="item-activity"
      title={`Activity of ${title}`}
      heading={
        <h3>
          Activity <span className="aside">{heading}</span>
        </h3>
      }
      height={8}
      heightInFile={16}
      caption={`${title}: ${heading}. Data: ${datasetName(study.dataset)}.`}
      draw={(frame) => (
        <LineChart
          frame={frame}
          description={`Activity of ${title}.`}
          at={at}
          lines={[{ name: 'Events', tone: 'text', values: counts }]}
          x={{
            ticks: dates.ticks(3).map((date) => Number(date) / 1000),
            format: (time) => writeDate(new Date(1000 * time)),
            categorical: true,
          }}
          y={{ domain: [0, Math.max(2, max(counts)!)] }}
          cursor={Number.isFinite(cut) ? cut : undefined}
        />
      )}
      data={() => ({
        columns: ['Around', 'Events'],
        rows: at.map((time, k) => [formatDay(time), counts[k]]),
      })}
    />
  );
}
