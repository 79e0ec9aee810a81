import { useMemo } from 'react';
import { blendOrder, estimatesAt, type Pool } from '../../core/learned/pool';
import type { Rivals } from '../../core/policies/userCase';
import { buildPortfolio } from '../../core/portfolio/portfolio';
import { sides } from '../../core/portfolio/switch';
import { isLongOnly, type Study } from '../../engine/study';
import { userPool } from '../../engine/tasks/learned';
import { plotted } from '../../figures/plane/plotted';
import { useTask } from '../../state/useTask';
import { useView } from '../../state/view';
import { useWorkbench } from '../shared/workbench';

const poolIfLearned = (study: Study, user: number) =>
  study.settings.estimator === 'learned' ? userPool(study, user) : undefined;

/** Each item has the hue of the list that it is also in. */
function useBlendAt(pool: Pool | undefined, rivals: Rivals, b: number) {
  const { study } = useWorkbench();
  // As text, so that the list is solved again only when b changes what is picked.
  const picks = pool && blendOrder(estimatesAt(pool, [...pool.items.keys()]), b, study.settings.n).join();
  return useMemo(() => {
    if (!pool || !picks) return undefined;
    const positions = picks.split(',').map(Number);
    const items = positions.map((k) => pool.items[k]);
    const list = plotted(
      buildPortfolio(items, estimatesAt(pool, positions), isLongOnly(study)),
      'Blend',
      'accent',
      study.dataset.titles,
    );
    const source = (item: number) =>
      sides.find((side) => Array.from(rivals[side].items).includes(item)) ?? ('accent' as const);
    return {
      items,
      list: { ...list, items: list.items.map((entry, k) => ({ ...entry, tone: source(items[k]) })) },
    };
  }, [pool, picks, study, rivals]);
}

/** On the learned estimator, the user's Blend at the shared b, and at the default b, which the axes are fitted to. */
export function useBlend(user: number, rivals: Rivals) {
  const { study, portfolios } = useWorkbench();
  const learned = study.settings.estimator === 'learned';
  // Without Blend there is nothing here for a drag to draw again.
  const b = useView((view) => (learned ? view.settings.b : null)) ?? portfolios.defaultB;
  const outcome = useTask(poolIfLearned, study, user);
  const pool = outcome.stale ? undefined : outcome.value;
  return { blend: useBlendAt(pool, rivals, b), usual: useBlendAt(pool, rivals, portfolios.defaultB) };
}
