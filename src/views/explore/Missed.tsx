import { min, sort } from 'd3';
import { useMemo } from 'react';
import { itemsOf } from '../../core/data/sparse';
import { counted } from '../../core/numbers';
import { sides, type Side } from '../../core/portfolio/switch';
import { rankingFor } from '../../engine/items/reasons';
import { labelOf, listOn } from '../../engine/models/listIds';
import { all } from '../../engine/runtime/task';
import type { ListId } from '../../engine/settings/settingsSchema';
import type { Study } from '../../engine/study';
import { formatRank } from '../../reports/reasons';
import { fresh, useTask } from '../../state/useTask';
import { useAnalysis } from '../shared/analysis';
import { Table, type Column } from '../shared/Table';
import css from './below.module.css';

const rankings = (study: Study, models: ListId[], user: number) =>
  all(models.map((model) => rankingFor(study, model, user)));

/** The held-out likes that are in neither list, the nearest miss first. */
export function Missed({ user, lists }: { user: number; lists: Record<Side, number[]> }) {
  const { study, heldOut, baseline } = useAnalysis();
  const models = useMemo(() => [listOn(study, 'personalized'), baseline], [study, baseline]);
  const { value: ranked } = fresh(useTask(rankings, study, models, user));
  const missed = [...itemsOf(heldOut.likes, user)].filter((item) =>
    sides.every((side) => !lists[side].includes(item)),
  );
  if (!missed.length || !ranked) return null;

  const columns: Column<number>[] = [
    { key: 'item', title: 'Item', value: (item) => study.dataset.titles[item] },
    ...sides.map((side, k) => ({
      key: side,
      title: labelOf(study, models[k]),
      value: (item: number) => formatRank(ranked[k], item),
    })),
  ];
  return (
    <section className={css.history}>
      <h3>
        Missed by both{' '}
        <span className="aside">{counted(missed.length, 'held-out like')}, and their ranks</span>
      </h3>
      <Table
        label="Missed by both"
        columns={columns}
        rows={sort(missed, (item) => min(ranked, (ranking) => ranking.indexOf(item) + 1 || 1e9))}
      />
    </section>
  );
}
