import { modelOf } from '../core/models/builtIn';
import { counted, formatChange, formatCount, listed } from '../core/numbers';
import { isBuiltIn, labelOf, whyLeftOut } from '../engine/models/listIds';
import { parametersOf } from '../engine/models/parameters';
import { departures, mainMeasureOf, protocolOf } from '../engine/protocols/protocolOf';
import type { Leak } from '../engine/scores/leaks';
import type { Remarks } from '../engine/scores/remarks';
import type { ListId } from '../engine/settings/settings';
import { isPairs, type Study } from '../engine/study';

export const describeLeaks = (study: Study, leaks: Leak[][]): string[] =>
  leaks.flat().map(({ model, stage, had, expected }) => {
    const [slice, run] = stage === 'test' ? ['test', 'train'] : ['validation', 'fit'];
    const sign = isPairs(study)
      ? `its ${mainMeasureOf(study)} is ${formatChange(had - expected, expected)} against the best built-in model’s`
      : `its lists hold ${counted(had, 'hit')}, where honest lists of the same items would hold about ${formatCount(expected)}${had < expected ? ', as if it had been left out as seen' : ''}`;
    return `${labelOf(study, model)} seems to have seen the ${slice} data: ${sign}. Train it on “${run}” as exported with these settings.`;
  });

const centreRemarks = ({ centre: choice }: Remarks) =>
  choice?.centre === 'mean'
    ? [
        `Zhang et al.’s PMF predicts this data worse than a constant (validation RMSE ${choice.rmse.toFixed(2)} against ${choice.constantRmse.toFixed(2)}), so it shrinks toward the mean user and item instead of 0.`,
      ]
    : [];

const limitRemarks = (study: Study, { likedItems }: Remarks, lists: ListId[]) =>
  lists.filter(isBuiltIn).flatMap((id) => {
    const model = modelOf(id);
    const limit = model.itemLimit?.(parametersOf(study, id)) ?? Infinity;
    return likedItems > limit
      ? `${model.label} sees only the ${formatCount(limit)} most liked of ${formatCount(likedItems)} liked items.`
      : [];
  });

const runRemarks = (study: Study) =>
  study.imports.flatMap((entry) => {
    const { name, train, fit } = entry;
    if (!train) return `${name} was trained on “fit” alone, so it saw less data than the built-in models.`;

    return fit
      ? []
      : `${name} has no run trained on “fit”, so it is no source of the model of hits, and b is chosen without it.`;
  });

const emptyListRemarks = ({ imports }: Study, { emptyLists }: Remarks) =>
  imports.flatMap(({ name }, k) =>
    emptyLists[k]
      ? `${name} has nothing to recommend to ${counted(emptyLists[k], 'scored user')}, who count as misses: it lacks them, or lists only what they have seen.`
      : [],
  );

/** What must be said wherever a protocol's results are shown. */
export function protocolCaveats(study: Study): string[] {
  const { label, caveat } = protocolOf(study);
  const changed = listed(departures(study));
  return [
    changed && `This is no longer the protocol of ${label}: it differs in the setting of ${changed}.`,
    caveat,
  ].filter((text) => text !== undefined && text !== '') as string[];
}

/** What a reader of results on these lists should know. */
export const describeRemarks = (study: Study, remarks: Remarks, lists: ListId[]): string[] => [
  ...describeLeaks(study, remarks.leaks),
  ...centreRemarks(remarks),
  ...limitRemarks(study, remarks, lists),
  ...(study.leftOut ?? []).map(whyLeftOut),
  ...emptyListRemarks(study, remarks),
  ...runRemarks(study),
];
