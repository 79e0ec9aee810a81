import type { Side } from '../../core/portfolio/switch';
import { isPersonal, labelOf, listChoices, listOn, popularModel } from '../../engine/models/listIds';
import type { ListId } from '../../engine/settings/settingsSchema';
import { followsPaper, type Study } from '../../engine/study';
import { setSettings } from '../../state/view';
import { SelectField, type SelectFieldProps } from '../shared/controls/fields';

interface ListFieldProps<Extra extends string> extends Partial<SelectFieldProps<ListId | Extra>> {
  study: Study;
  side: Side;
  label: string;
}

/** Chooses the model of one side's list. `options` go before the models. */
export function ListField<Extra extends string = never>(props: ListFieldProps<Extra>) {
  const { study, side, options = [], ...field } = props;
  const own = side === 'personalized';
  const [usable, chosen] = [listChoices(study), listOn(study, side)];
  // A list stays chosen when a change of split rules it out.
  const lists = [...new Set([...usable, chosen])]
    .filter((id) => !own || isPersonal(id))
    .map((id) => [id, `${labelOf(study, id)}${usable.includes(id) ? '' : ' (left out)'}`] as const);
  return (
    <SelectField
      value={chosen}
      options={[...options, ...lists]}
      onChange={(list) => setSettings({ [own ? 'model' : 'baseline']: list })}
      {...field}
    />
  );
}

/** The list that personalizing has to beat. The paper's method has one popular list, which needs no choosing. */
export function BaselineField({ study, label }: { study: Study; label: string }) {
  const paper = followsPaper(study);
  const automatic = paper ? popularModel(study) : 'automatic';
  return (
    <ListField<'automatic'>
      study={study}
      side="popular"
      label={label}
      value={study.settings.baseline ?? automatic}
      options={paper ? [] : [['automatic', 'The best popular list']]}
      onChange={(id) => setSettings({ baseline: id === 'automatic' || id === automatic ? null : id })}
    />
  );
}
