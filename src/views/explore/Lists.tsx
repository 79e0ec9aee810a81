import { memo } from 'react';
import { hitsAmong } from '../../core/measures/measures';
import type { Rivals } from '../../core/policies/userCase';
import { sides, type Side } from '../../core/portfolio/switch';
import { isPersonal, labelOf, listChoices, listOn } from '../../engine/study';
import type { PlottedList } from '../../figures/plane/RiskPlot';
import { useStudy } from '../../state/useStudy';
import { SelectField } from '../shared/fields';
import { RankedList } from '../shared/RankedList';
import { useRiskAversion, useUser, useWorkbench } from '../shared/workbench';
import { changeSettings } from './changeSettings';

interface ListsProps {
  lists: PlottedList[];
  user: number;
  rivals: Rivals;
  lit: string | undefined;
  onLight: (key: string | undefined) => void;
}

/** The two lists as they are ranked at the shared b. */
export function Lists({ lists, user, rivals, ...lighting }: ListsProps) {
  const { heldOut } = useWorkbench();
  const { b } = useRiskAversion();
  return (
    <div className="lists">
      {sides.map((side, k) => (
        <RankedList
          key={side}
          list={lists[k]}
          b={b}
          chooser={<ListChooser side={side} />}
          hits={hitsAmong(heldOut, user, rivals[side].items)}
          {...lighting}
        />
      ))}
    </div>
  );
}

/** It shows what was chosen, also while that is still being trained. */
const ListChooser = memo(function ListChooser({ side }: { side: Side }) {
  const study = useStudy()!;
  const { id } = useUser();
  const own = side === 'personalized';
  const choices = listChoices(study).filter((list) => !own || isPersonal(list));
  return (
    <SelectField
      label={own ? 'Model of the personalized list' : 'List to compare it with'}
      hideLabel
      value={listOn(study, side)}
      options={choices.map((list) => [list, labelOf(study, list)])}
      onChange={(list) => changeSettings(id, own ? { model: list } : { baseline: list })}
    />
  );
});
