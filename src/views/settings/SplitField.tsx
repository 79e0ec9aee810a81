import { countsRepeats, hasTimes, isTimeline } from '../../engine/data/timeline';
import { isPersonal, listOn } from '../../engine/models/listIds';
import type { Settings } from '../../engine/settings/settings';
import type { Study } from '../../engine/study';
import { setSettings } from '../../state/view';
import { CheckField, SelectField } from '../shared/controls/fields';

/** The popular list follows the split, and so do the models that need one kind of it. */
export function setSplit(study: Study, split: Settings['split'], fold = ''): void {
  const followsSplit = !isPersonal(listOn(study, 'popular')) && study.settings.preset === 'advice';
  setSettings({
    split,
    fold,
    ...(followsSplit && { baseline: null }),
    ...(split !== 'time' && { repeats: null }),
  });
}

export function SplitField({ study }: { study: Study }) {
  const { dataset, settings } = study;
  const timed = (option: [string, string]) => (hasTimes(dataset) ? [option] : []);
  const splits: [string, string][] = [
    ...timed(['time', 'Timeline: the future']),
    ['random', 'Random, 4:1'],
    ...timed(['latest', 'Latest fifth of each user']),
    ['given', 'Given-N'],
    ...Object.keys(dataset.folds).map((fold): [string, string] => [
      `fold ${fold}`,
      fold === 'test' ? 'The test file' : `Fold ${fold}`,
    ]),
  ];
  return (
    <SelectField
      label="Split"
      value={settings.split === 'fold' ? `fold ${settings.fold}` : settings.split}
      options={splits}
      onChange={(value) =>
        value.startsWith('fold ')
          ? setSplit(study, 'fold', value.slice('fold '.length))
          : setSplit(study, value as Settings['split'])
      }
    />
  );
}

/** What counts as a hit in a log of events. */
export function GoalFields({ study }: { study: Study }) {
  const { dataset, settings } = study;
  const kinds = dataset.events?.kinds ?? [];
  const goals = kinds.map((_, depth) => kinds.slice(depth)).reverse();
  return (
    <>
      {kinds.length > 1 && (
        <SelectField
          label="A hit is a"
          value={settings.goal}
          options={goals.map((goal, k) => [k ? goal.join() : '', goal.join(' or ')])}
          onChange={(goal) => setSettings({ goal })}
        />
      )}
      {dataset.events && isTimeline(study) && (
        <CheckField
          checked={countsRepeats(study)}
          onChange={(repeats) => setSettings({ repeats, baseline: null })}
        >
          Repeats count as hits
        </CheckField>
      )}
    </>
  );
}
