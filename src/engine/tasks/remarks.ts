import { itemCounts } from '../../core/data/sparse';
import { all, derive, type Task } from '../runtime/task';
import type { ModelId } from '../settings';
import type { Study } from '../study';
import { leakWarnings } from './leaks';
import { centreChoice } from './pmf';
import { known } from './slices';
import { formatCount } from '../../io/write/numbers';

function centreRemark(study: Study): Task<string[]> | undefined {
  const choice = centreChoice(study);
  return (
    choice &&
    derive('centre remark', { choice }, ({ choice: { centre, rmse, constantRmse } }) =>
      centre === 'mean'
        ? [
            `The paper’s PMF predicts this data worse than a constant (validation RMSE ${rmse.toFixed(2)} against ${constantRmse.toFixed(2)}), so it shrinks toward the mean user and item instead of 0.`,
          ]
        : [],
    )
  );
}

const capRemark = (study: Study) =>
  derive(
    'cap remark',
    { slice: known(study, 'test'), cap: study.settings.ease.maxItems },
    ({ slice, cap }) => {
      const liked = itemCounts(slice.likes).filter(Boolean).length;
      return liked > cap
        ? [`EASE sees only the ${formatCount(cap)} most liked of ${formatCount(liked)} liked items.`]
        : [];
    },
  );

const runRemarks = ({ imports }: Study) =>
  imports.flatMap(({ name, train, fit }) => {
    if (!train)
      return [`${name} was trained on “fit” alone, so it saw a fifth less data than the built-in models.`];
    return fit
      ? []
      : [
          `${name} has no run trained on “fit”, so it is left out of all that uses validation data: Auto, the learned estimator’s inputs and adaptive b.`,
        ];
  });

/** What a reader of results on these models should know: doubts about imports, and where the method adapted to the data. */
export function remarks(study: Study, models: ModelId[]): Task<string[]> {
  const parts = [
    leakWarnings(study),
    centreRemark(study),
    models.includes('ease') ? capRemark(study) : undefined,
  ].filter((part) => part !== undefined);
  const fixed = runRemarks(study);
  return derive('remarks', { parts: all(parts), fixed }, (inputs) => [...inputs.parts.flat(), ...fixed]);
}
