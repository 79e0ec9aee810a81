import { useMemo } from 'react';
import { blendOrder, estimatesAt, type Pool } from '../../core/learned/pool';
import type { UserPortfolios } from '../../core/policies/userCase';
import { buildPortfolio } from '../../core/portfolio/portfolio';
import { sides } from '../../core/portfolio/switch';
import { isLongOnly, type Study } from '../../engine/study';
import { userPool } from '../../engine/tasks/learned';
import { plotted } from '../../figures/plane/plotted';
import { useTask } from '../../state/useTask';
import { useView } from '../../state/view';
import { useAnalysis } from '../shared/analysis';

const poolIfLearned = (study: Study, user: number) =>
  study.settings.estimator === 'learned' ? userPool(study, user) : undefined;

/** Each item has the hue of the list that it is also in. */
function useBlendAt(pool: Pool | undefined, userPortfolios: UserPortfolios, b: number) {
  const { study } = useAnalysis();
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
      sides.find((side) => Array.from(userPortfolios[side].items).includes(item)) ?? ('accent' as const);
    return {
      items,
      list: { ...list, items: list.items.map((entry, k) => ({ ...entry, tone: source(items[k]) })) },
    };
  }, [pool, picks, study, userPortfolios]);
}

/** On the learned estimator, the user's Blend at the shared b, and at the default b, which the axes are fitted to. */
export function useBlend(user: number, userPortfolios: UserPortfolios) {
  const { study, portfolios } = useAnalysis();
  const learned = study.settings.estimator === 'learned';
  // Without Blend there is nothing here for a drag to draw again.
  const b = useView((view) => (learned ? view.settings.b : null)) ?? portfolios.defaultB;
  const outcome = useTask(poolIfLearned, study, user);
  const pool = outcome.stale ? undefined : outcome.value;
  return {
    blend: useBlendAt(pool, userPortfolios, b),
    usual: useBlendAt(pool, userPortfolios, portfolios.defaultB),
  };
}
