import { learnedDefaultB } from '../../core/learned/defaultB';
import type { Measure } from '../../core/measures/measures';
import type { Comparison } from '../../core/measures/statistics';
import { derive, type Task } from '../runtime/task';
import type { ModelId } from '../settings';
import { baseModels, importId, isPairs, labelOf, type Study } from '../study';
import { autoChoice, autoLists, type AutoChoice } from './auto';
import { blendLists } from './learned';
import { joinRows, mainMeasureOf, meanOf, modelRow, servedRow, tested, type Row, type Table } from './tables';

/** The models that are set side by side: the built-in ones, the imports, and any that the settings name. */
export const comparedModels = (study: Study): ModelId[] => [
  ...new Set<ModelId>([...baseModels(study), study.settings.model, ...study.imports.map(importId), 'pop']),
];

/** The shared b is Blend's only on the learned estimator; on the paper's it has other units. */
export const blendB = ({ settings }: Study, b: number): number =>
  settings.estimator === 'learned' ? b : learnedDefaultB;

const autoRow = (study: Study) => servedRow(study, 'test', 'Auto', () => autoLists(study));

/** Every model's plain list, then Blend at `b` and Auto. */
export const modelRows = (study: Study, b: number): Task<Row[]> =>
  joinRows([
    ...comparedModels(study).map((model) => modelRow(study, 'test', model)),
    ...(isPairs(study) ? [] : [servedRow(study, 'test', 'Blend', (n) => blendLists(study, 'test', b, n))]),
    autoRow(study),
  ]);

/** Against the single model that is best on validation data. */
export const modelTable = (study: Study, b: number): Task<Table> =>
  tested(
    study,
    modelRows(study, b),
    derive('best model', { choice: autoChoice(study) }, ({ choice }) => labelOf(choice.best)),
  );

/** What Auto chose, and how that fared on the test data against the obvious alternative. */
export interface Finding extends AutoChoice, Comparison {
  measure: Measure;
  rival: ModelId;
  rivalMean: number;
}

export const finding = (study: Study): Task<Finding> =>
  derive('finding', { choice: autoChoice(study), measure: mainMeasureOf(study) }, ({ choice, measure }) => {
    const rival =
      choice.policy.kind !== 'plain' ? choice.best : choice.best === 'pop' ? choice.bestPersonal : 'pop';
    const both = tested(study, joinRows([modelRow(study, 'test', rival), autoRow(study)]), labelOf(rival));
    return derive(
      'finding figures',
      { both, choice, measure },
      ({ both: { measures, rows, comparisons } }) => {
        const k = measures.indexOf(measure);
        return {
          ...choice,
          ...comparisons.get('Auto')![k],
          measure,
          rival,
          rivalMean: meanOf(rows[0].scores[k]),
        };
      },
    );
  });
