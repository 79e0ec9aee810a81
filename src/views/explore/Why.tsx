import { max } from 'd3';
import { useEffect, useMemo, useRef } from 'react';
import { likesOf } from '../../core/data/audience';
import { genreNames, genresOf } from '../../core/data/items';
import { itemCounts } from '../../core/data/sparse';
import type { Explanation } from '../../core/models/reasons';
import type { Side } from '../../core/portfolio/switch';
import { explanations, rankingFor } from '../../engine/items/reasons';
import { isPersonal, labelOf, listOn } from '../../engine/models/listIds';
import { comparedModels } from '../../engine/scores/plain';
import type { ListId } from '../../engine/settings/settings';
import { counted } from '../../core/numbers';
import { formatRank, formatTerm, introduceReasons } from '../../reports/reasons';
import { fresh } from '../../state/useTask';
import { setView } from '../../state/view';
import { why } from '../../state/why';
import { choices } from '../items/choices';
import { useAnalysis, useSlowTask } from '../shared/analysis';
import { IconButton } from '../shared/controls/Icon';
import { WhenReady } from '../shared/Waiting';
import css from './why.module.css';

/** Why an item is in one of a user's lists, and where the other models put it. */
export function Why({ user, item, side }: { user: number; item: number; side: Side }) {
  const { study, known, baseline } = useAnalysis();
  const { dataset } = study;
  const model = side === 'popular' ? baseline : listOn(study, side);
  const outcome = fresh(useSlowTask(explanations, model, user));
  const likes = useMemo(() => itemCounts(known.goals ?? likesOf(known)), [known]);
  const panel = useRef<HTMLElement>(null);
  const ready = Boolean(outcome.value);
  useEffect(() => {
    panel.current?.scrollIntoView({ block: 'nearest' });
  }, [item, ready]);
  function openItem() {
    choices.set({ item: dataset.itemIds[item] });
    setView({ view: 'items' });
  }
  return (
    <section className={`stack well ${css.why}`} aria-label="Why this?" ref={panel}>
      <header>
        <h3>
          Why {dataset.titles[item]}? <span className="aside">{genreNames(genresOf(dataset), item)}</span>
        </h3>
        <IconButton icon="close" label="Close the reasons" onClick={() => why.set({ item: undefined })} />
      </header>
      <WhenReady outcome={outcome}>
        {(found) => (
          <>
            <p className="aside" role="status">
              {introduceReasons(
                found.get(item)!,
                labelOf(study, model),
                isPersonal(model),
                counted(likes[item], 'like'),
              )}
            </p>
            <Reasons found={found.get(item)!} titles={dataset.titles} side={side} />
            <p className={`row ${css.ranks}`}>
              <span className="aside">Its rank under</span>
              {comparedModels(study).map((id) => (
                <Rank key={id} model={id} user={user} item={item} />
              ))}
              <button type="button" className="link" onClick={openItem}>
                Who else gets it?
              </button>
            </p>
          </>
        )}
      </WhenReady>
    </section>
  );
}

function Reasons({ found, titles, side }: { found: Explanation; titles: string[]; side: Side }) {
  const exact = found.kind === 'contributions';
  const rows = found.reasons.map(({ item, value }) => ({ name: titles[item], value }));
  if (exact && Math.abs(found.rest) >= 5e-4)
    rows.push({ name: 'All other likes together', value: found.rest });
  const longest = exact ? max(rows, ({ value }) => value)! : 1;
  if (!rows.length) return null;
  return (
    <ol aria-label={exact ? 'Contributions' : 'Similarities'}>
      {rows.map(({ name, value }, k) => (
        <li key={k} data-rest={k >= found.reasons.length || undefined}>
          <span className="clip" title={name}>
            {name}
          </span>
          <span
            className={`${css.termBar} ${side}`}
            style={{ width: `${(100 * Math.max(0, value)) / longest}%` }}
          />
          <span className={css.value}>{exact ? formatTerm(value) : value.toFixed(2)}</span>
        </li>
      ))}
    </ol>
  );
}

/** Each model answers when it is trained. */
function Rank({ model, user, item }: { model: ListId; user: number; item: number }) {
  const { study } = useAnalysis();
  const { value, error } = fresh(useSlowTask(rankingFor, model, user));
  return (
    <span title={error?.message} aria-busy={!value && !error}>
      {labelOf(study, model)} <b>{value ? formatRank(value, item) : error ? '–' : '…'}</b>
    </span>
  );
}
