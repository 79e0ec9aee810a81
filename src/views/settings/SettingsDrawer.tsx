import './settings.css';
import { defaultLikedThreshold } from '../../core/data/dataset';
import {
  correctSettings,
  modelLabels,
  presetSettings,
  type ModelId,
  type Settings,
  type SettingsPatch,
} from '../../engine/settings';
import { settingsFile } from '../../engine/settingsFile';
import { baseModels, importId, isLongOnly, isPairs, labelOf, type Study } from '../../engine/study';
import { resolvedView } from '../../state/address';
import { useStudy } from '../../state/useStudy';
import { setSettings, setView, useView } from '../../state/view';
import { Dialog } from '../shared/Dialog';
import { download } from '../shared/download';
import { CheckField, NumberField, SelectField } from '../shared/fields';

/** Applies a change, or says what is wrong with it. */
function change(patch: SettingsPatch): string | undefined {
  const { settings, corrections } = correctSettings(useView.getState().settings, patch);
  if (corrections.length) return `This ${corrections[0].problem.replace(/, not null$/, '')}.`;
  setView({ settings });
  return undefined;
}

const parameterNames: Record<string, string> = {
  factors: 'Factors',
  rate: 'Learning rate',
  regularisation: 'Regularisation λ',
  epochs: 'Epochs',
  iterations: 'Iterations',
  maxItems: 'Most items',
  confidence: 'Extra weight of a like',
  neighbours: 'Neighbours',
  shrink: 'Shrink',
  pairsPerUser: 'Pairs for each user',
};

const parameterGroups = ['bpr', 'ease', 'ials', 'itemknn', 'cpr', 'pmf'] as const;

export function SettingsDrawer({ onClose }: { onClose: () => void }) {
  const study = useStudy();
  const theme = useView((view) => view.theme);
  return (
    <Dialog title="Settings" kind="drawer" onClose={onClose}>
      <div className="settings">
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
  const { dataset, settings, imports } = study;
  const personal = [...new Set<ModelId>([...baseModels(study), 'cpr', ...imports.map(importId)])];
  const modelOptions = (ids: ModelId[]) => ids.map((id) => [id, labelOf(id)] as const);
  const number = (label: string, name: 'n' | 'seed' | 'given') => (
    <NumberField label={label} value={settings[name]} onCommit={(value) => change({ [name]: value })} />
  );
  const splits: [string, string][] = [
    ['random', 'Random, 4:1'],
    ...(dataset.time ? [['latest', 'Latest fifth of each user'] as [string, string]] : []),
    ['given', 'Given-N'],
    ...Object.keys(dataset.folds).map((fold): [string, string] => [
      `fold ${fold}`,
      fold === 'test' ? 'The test file' : `Fold ${fold}`,
    ]),
  ];

  return (
    <>
      <SelectField
        label="Preset"
        value={settings.preset}
        options={[
          ['none', 'None'],
          ['zhang', 'Zhang et al.'],
          ['kalloori', 'Kalloori and Li'],
        ]}
        onChange={(preset) => setSettings(presetSettings(preset, dataset))}
      />
      <fieldset>
        <legend>Lists</legend>
        <SelectField
          label="Personal model"
          value={settings.model}
          options={modelOptions(personal)}
          onChange={(model) => setSettings({ model })}
        />
        <SelectField
          label="Compared with"
          value={settings.baseline}
          options={modelOptions(['pop', ...personal])}
          onChange={(baseline) => setSettings({ baseline })}
        />
        {number('List length', 'n')}
        {dataset.scale.feedback === 'ratings' && (
          <>
            <NumberField
              label="Liked from a rating of"
              value={settings.liked ?? defaultLikedThreshold(dataset.scale)}
              onCommit={(liked) => change({ liked })}
            />
            <SelectField
              label="Popularity counts"
              value={settings.pop.counts}
              options={[
                ['likes', 'Likes'],
                ['ratings', 'All ratings'],
              ]}
              onChange={(counts) => change({ pop: { counts } })}
            />
          </>
        )}
      </fieldset>
      <fieldset>
        <legend>Reward and risk</legend>
        {!isPairs(study) && (
          <>
            <SelectField
              label="Estimator"
              value={settings.estimator}
              options={[
                ['paper', 'Paper: rating'],
                ['learned', 'Learned: hit chance'],
              ]}
              onChange={(estimator) => setSettings({ estimator, b: null, longOnly: null })}
            />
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
        <CheckField checked={isLongOnly(study)} onChange={(longOnly) => setSettings({ longOnly })}>
          Long-only: no negative weights
        </CheckField>
      </fieldset>
      <fieldset>
        <legend>Training and test</legend>
        <SelectField
          label="Split"
          value={settings.split === 'fold' ? `fold ${settings.fold}` : settings.split}
          options={splits}
          onChange={(value) =>
            setSettings(
              value.startsWith('fold ')
                ? { split: 'fold', fold: value.slice(5) }
                : { split: value as Settings['split'], fold: '' },
            )
          }
        />
        {settings.split === 'given' && number('N, for each user', 'given')}
        {number('Seed', 'seed')}
      </fieldset>
      <fieldset>
        <legend>Models</legend>
        {parameterGroups.map((group) => (
          <details key={group}>
            <summary>{group === 'pmf' ? 'PMF, for reward and risk' : modelLabels[group]}</summary>
            {Object.entries(settings[group]).map(
              ([name, value]) =>
                typeof value === 'number' && (
                  <NumberField
                    key={name}
                    label={parameterNames[name]}
                    value={value}
                    onCommit={(next) => change({ [group]: { [name]: next } })}
                  />
                ),
            )}
            {group === 'pmf' && (
              <SelectField
                label="Shrinks toward"
                value={settings.pmf.centre}
                options={[
                  ['auto', 'What validates'],
                  ['zero', 'Zero'],
                  ['mean', 'The mean'],
                ]}
                onChange={(centre) => change({ pmf: { centre } })}
              />
            )}
          </details>
        ))}
      </fieldset>
      <div className="row">
        <button type="button" onClick={() => setSettings(presetSettings(settings.preset, dataset))}>
          Reset
        </button>
        <button
          type="button"
          onClick={() =>
            download('settings.json', settingsFile(study, resolvedView().settings), 'application/json')
          }
        >
          Export settings
        </button>
      </div>
    </>
  );
}
