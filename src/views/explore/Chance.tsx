import { range } from 'd3';
import { memo } from 'react';
import type { Side } from '../../core/portfolio/switch';
import { Cancelled } from '../../engine/runtime/engine';
import { chances, hasChance } from '../../engine/tasks/chance';
import { chanceSentence, inTen } from '../../reports/verdict';
import { fresh } from '../../state/useTask';
import { ToneMark } from '../shared/ToneMark';
import { useSlowTask, useAnalysis } from '../shared/analysis';
import { WithTerms } from './terms';

/** How often the chosen list did better for users like this one. It needs every model, and so arrives after the plot. */
export const Chance = memo(function Chance({ user, chosen }: { user: number; chosen: Side }) {
  const { study } = useAnalysis();
  const { value, error } = fresh(useSlowTask(chances));
  if (!hasChance(study)) return null;
  const chance = value?.[user];
  if (chance === undefined) {
    const failure =
      error && (error instanceof Cancelled ? 'Stopped before the chance was known.' : error.message);
    return (
      <p className="chance aside" aria-busy={!value && !error}>
        {value
          ? 'Too few users are like this one to say how often the verdict comes true.'
          : (failure ?? 'Working out how often this comes true…')}
      </p>
    );
  }
  const other = chosen === 'popular' ? 'personalized' : 'popular';
  return (
    <p className="chance">
      <span className="tally" aria-hidden>
        {range(10).map((k) => (
          <ToneMark key={k} tone={k < inTen(chance, chosen) ? chosen : other} />
        ))}
      </span>
      <span>
        <WithTerms>{chanceSentence(chance, chosen)}</WithTerms>
      </span>
    </p>
  );
});
