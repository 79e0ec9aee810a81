import { likedThreshold } from '../../engine/data/timeline';
import { usableModels } from '../../engine/models/listIds';
import { parametersOf, searchedParameters } from '../../engine/models/parameters';
import { protocols } from '../../engine/protocols/protocols';
import { correctSettings, presetSettings, type SettingsPatch } from '../../engine/settings/settings';
import { settingsFile } from '../../engine/settings/settingsFile';
import { parameterGroups, type ParameterGroup } from '../../engine/settings/settingsSchema';
import { followsPaper, isPairs, type Study } from '../../engine/study';
import { useStudy } from '../../state/useStudy';
import { setSettings, setView, useView } from '../../state/view';
import { Dialog } from '../shared/controls/Dialog';
import { CheckField, NumberField, SelectField } from '../shared/controls/fields';
import { Save } from '../shared/controls/Save';
import { BaselineField, ListField } from './ListField';
import { Method } from './Method';
import css from './settings.module.css';
import { GoalFields, SplitField } from './SplitField';

/** Applies a change, or says what is wrong with it. */
function change(patch: SettingsPatch): string | undefined {
  const { settings, corrections } = correctSettings(useView.getState().settings, patch);
  if (corrections.length) return `This ${corrections[0].problem.replace(/, not null$/, '')}.`;
  setView({ settings });
  return undefined;
}

export function SettingsDrawer({ onClose }: { onClose: () => void }) {
  const study = useStudy();
  const theme = useView((view) => view.theme);
  return (
    <Dialog title="Settings" kind="drawer" onClose={onClose}>
      <div className={css.settings}>
        {study && <StudySettings study={study} />}
        <fieldset>
          <legend>Page</legend>
          <SelectField
            label="Theme"
            value={theme}
            options={[
              ['auto', 'As the system'],
              ['light', 'Light'],
              ['dark', 'Dark'],
            ]}
            onChange={(next) => setView({ theme: next })}
          />
        </fieldset>
      </div>
    </Dialog>
  );
}

function StudySettings({ study }: { study: Study }) {
  const { dataset, settings } = study;
  const number = (label: string, name: 'n' | 'seed' | 'given') => (
    <NumberField label={label} value={settings[name]} onCommit={(value) => change({ [name]: value })} />
  );

  return (
    <>
      <SelectField
        label="Preset"
        value={settings.preset}
        options={Object.entries(protocols).map(([id, { label }]) => [id, label])}
        onChange={(preset) => setSettings(presetSettings(preset, dataset))}
      />
      <fieldset>
        <legend>Lists</legend>
        <ListField study={study} side="personalized" label="Personal model" />
        <BaselineField study={study} label="Compared with" />
        {number('List length', 'n')}
        {dataset.scale.feedback === 'ratings' && (
          <NumberField
            label="Liked from a rating of"
            value={likedThreshold(study)}
            onCommit={(liked) => change({ liked })}
          />
        )}
      </fieldset>
      <fieldset>
        <legend>Reward and risk</legend>
        <Method />
        {followsPaper(study) && !isPairs(study) && (
          <>
            <SelectField
              label="Correlation"
              value={settings.correlation}
              options={[
                ['cosine', 'Cosine of ratings'],
                ['factors', 'Pearson of factors'],
              ]}
              onChange={(correlation) => setSettings({ correlation })}
            />
            <SelectField
              label="Greedy’s covariance"
              value={settings.greedyCovariance}
              options={[
                ['shared', 'The same as Opt’s'],
                ['latent', 'From latent factors'],
              ]}
              onChange={(greedyCovariance) => setSettings({ greedyCovariance })}
            />
          </>
        )}
        {followsPaper(study) && (
          <CheckField checked={settings.longOnly ?? false} onChange={(longOnly) => setSettings({ longOnly })}>
            Long-only: no negative weights
          </CheckField>
        )}
      </fieldset>
      <fieldset>
        <legend>Training and test</legend>
        <SplitField study={study} />
        <GoalFields study={study} />
        {settings.split === 'given' && number('N, for each user', 'given')}
        {number('Seed', 'seed')}
      </fieldset>
      <fieldset>
        <legend>Models</legend>
        <CheckField checked={settings.tune} onChange={(tune) => setSettings({ tune })}>
          Tune what is left empty, on validation data
        </CheckField>
        {[...usableModels(study), 'pmf' as const].map((group) => (
          <ParameterFields key={group} study={study} group={group} />
        ))}
      </fieldset>
      <div className="row">
        <button type="button" onClick={() => setSettings(presetSettings(settings.preset, dataset))}>
          Reset
        </button>
        <Save name="settings.json" className="" make={() => settingsFile(study, useView.getState().settings)}>
          Export settings
        </Save>
      </div>
    </>
  );
}

/** An empty field of a model is left to tuning, or to its default. */
function ParameterFields({ study, group }: { study: Study; group: ParameterGroup }) {
  const { label, description, parameters } = parameterGroups[group];
  const set = new Map<string, unknown>(Object.entries(study.settings[group]));
  const untuned = new Map<string, unknown>(
    group === 'pmf' ? set : Object.entries(parametersOf(study, group)),
  );
  const searched = new Map(group === 'pmf' ? [] : searchedParameters(study, group));
  return (
    <details>
      <summary>{label}</summary>
      <p className="aside">{description}</p>
      {Object.entries(parameters).map(([name, parameter]) => {
        const commit = (value: unknown) => change({ [group]: { [name]: value } });
        return 'options' in parameter ? (
          <SelectField
            key={name}
            label={parameter.label}
            value={untuned.get(name) as string}
            options={Object.entries(parameter.options)}
            onChange={commit}
          />
        ) : (
          <NumberField
            key={name}
            label={parameter.label}
            value={set.get(name) as number | null}
            placeholder={searched.has(name) ? 'tuned' : String(untuned.get(name))}
            onCommit={commit}
          />
        );
      })}
    </details>
  );
}
