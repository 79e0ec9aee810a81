import { all, derive, type Task } from '../runtime/task';
import type { ModelId } from '../settings';
import { isBuiltIn, type Study } from '../study';
import { centreChoice } from './estimators';
import { known } from './slices';
import { itemCounts } from '../../core/data/sparse';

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
        ? [
            `EASE sees only the ${cap.toLocaleString('en')} most liked of ${liked.toLocaleString('en')} liked items.`,
          ]
        : [];
    },
  );

const runRemarks = ({ imports }: Study) =>
  imports
    .filter(({ train }) => !train)
    .map(
      ({ name }) =>
        `${name} was trained on “fit” alone, so it saw a fifth less data than the built-in models.`,
    );

/** Where the method departed from its defaults to suit the data, for results that show these models. */
export function remarks(study: Study, models: ModelId[]): Task<string[]> {
  const parts = [centreRemark(study), models.includes('ease') ? capRemark(study) : undefined].filter(
    (part) => part !== undefined,
  );
  const fixed = models.every(isBuiltIn) ? [] : runRemarks(study);
  return derive('remarks', { parts: all(parts), fixed }, (inputs) => [...inputs.parts.flat(), ...fixed]);
}
