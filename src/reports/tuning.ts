import { format } from 'd3';
import type { DataTable } from '../core/dataTable';
import { modelOf, type BuiltInModel, type ParameterValues } from '../core/models/builtIn';
import { formatScore } from '../core/numbers';
import type { Tuning } from '../core/tuning/tuner';
import { isTimeline, past } from '../engine/data/timeline';
import { isBuiltIn } from '../engine/models/listIds';
import { parametersOf, searchedParameters, setParameters } from '../engine/models/parameters';
import { tuning } from '../engine/models/tuning';
import { choosingMeasure } from '../engine/protocols/protocolOf';
import { all, gather } from '../engine/runtime/task';
import { comparedModels } from '../engine/scores/plain';
import type { Study } from '../engine/study';
import { advises, text, type Block, type Section } from './section';

const day = 86_400;

/** Such as "shrink 500", or for halvings the half-life that they come to. */
function describeValue(study: Study, name: string, value: ParameterValues[string]): string {
  if (name !== 'halvings') return `${name} ${value}`;
  return value ? `half-life ${format(',.2~r')(past(study).span / Number(value) / day)} days` : 'all time';
}

const describe = (study: Study, values: ParameterValues, names: string[]) =>
  names.map((name) => describeValue(study, name, values[name])).join(', ');

/** Each model's grid and winner, and what was left alone because the user had set it. */
export const tuningSection: Section<{ model: BuiltInModel; search: Tuning | undefined }[]> = {
  id: 'tuning',
  title: 'How were the models tuned?',
  level: 'further',
  applies: advises,
  numbers: (study) =>
    all(
      comparedModels(study)
        .filter(isBuiltIn)
        .map((model) => gather({ model, search: tuning(study, model) })),
    ),

  write(study, searches) {
    const measure = choosingMeasure(study);
    const entries = searches.map(({ model, search }) => ({
      label: modelOf(model).label,
      search,
      searched: searchedParameters(study, model).map(([name]) => name),
      set: Object.keys(setParameters(study, model)),
      values: search?.winner ?? parametersOf(study, model),
    }));
    const anySet = entries.some(({ set }) => set.length);
    const winners: DataTable = {
      columns: ['Model', 'Tuned to', ...(anySet ? ['Set by you'] : []), `Validation ${measure}`, 'Untuned'],
      rows: entries.flatMap(({ label, search, searched, set, values }) => {
        const scores = search ? [search.means[search.best], search.means[0]].map(formatScore) : ['', ''];
        return search || set.length
          ? [
              [
                label,
                describe(study, values, searched),
                ...(anySet ? [describe(study, values, set)] : []),
                ...scores,
              ],
            ]
          : [];
      }),
    };
    const where = isTimeline(study) ? 'the time just before the cut' : 'a fifth of the training data';
    const grids = (exact: boolean) => ({
      columns: ['Model', 'Settings', `Validation ${measure}`, 'Winner'],
      rows: entries.flatMap(({ label, search, searched }) =>
        (search?.grid ?? []).map((point, k) => [
          label,
          describe(study, point, searched),
          exact ? search!.means[k] : formatScore(search!.means[k]),
          k === search!.best ? 'yes' : '',
        ]),
      ),
    });
    const method = study.settings.tune
      ? `Each rival model tried a small grid, and kept what scored best on ${where}. The test data had no say, and what you have set was left alone.`
      : 'Tuning is off, so each rival model has the settings that you gave it, or its defaults.';
    const tables: Block[] = [
      { kind: 'table', id: 'winners', title: 'Tuned settings', table: () => winners },
      { kind: 'table', id: 'tuning', title: 'All that was tried', folded: true, table: grids },
    ];
    return {
      blocks: [text(method), ...(study.settings.tune && winners.rows.length ? tables : [])],
      json: {
        tuning: entries.map(({ label, search, set, values }) => ({
          name: label,
          settings: values,
          setByUser: set,
          grid: search?.grid.map((settings, k) => ({ settings, [measure]: search.means[k] })),
        })),
      },
    };
  },
};
