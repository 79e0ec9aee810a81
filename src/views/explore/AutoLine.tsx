import { memo, useState } from 'react';
import { observations } from '../../core/data/dataset';
import { listOf } from '../../core/models/model';
import { gather } from '../../engine/runtime/task';
import type { Study } from '../../engine/study';
import { shortTitle } from '../../core/data/titles';
import { autoChoice, autoLists } from '../../engine/policies/auto';
import { policyLabel } from '../../engine/policies/policy';
import { setSettings, setView } from '../../state/view';
import { useSlowTask, useWorkbench } from '../shared/workbench';

/** Auto trains every model twice, which on more rows than this takes too long to start unasked. */
const mostRowsUnasked = 2e6;

const mostTitles = 5;

const autoIf = (study: Study, wanted: boolean) =>
  wanted ? gather({ choice: autoChoice(study), lists: autoLists(study) }) : undefined;

/** What the policy that wins on validation data serves this user. */
export const AutoLine = memo(function AutoLine({ user }: { user: number }) {
  const { study } = useWorkbench();
  const { dataset, settings } = study;
  const [asked, setAsked] = useState(false);
  const wanted = asked || observations(dataset).item.length <= mostRowsUnasked;
  const { value, stale, error } = useSlowTask(autoIf, wanted);
  if (!wanted) {
    return (
      <p>
        <button type="button" className="link" onClick={() => setAsked(true)}>
          Work out what Auto serves
        </button>
        . It compares every model on validation data, which takes minutes on this much data.
      </p>
    );
  }
  if (!value || stale)
    return (
      <p className="aside" aria-busy={!error}>
        {error ? `Auto: ${error.message}` : 'Working out what Auto serves…'}
      </p>
    );
  const { policy } = value.choice;
  const titles = Array.from(listOf(value.lists, user, settings.n), (item) => dataset.titles[item]);
  const showsBlend = policy.kind === 'blend' && settings.estimator !== 'learned';
  return (
    <p className="auto" title={titles.join('\n')}>
      <b>Auto serves</b>{' '}
      <button
        type="button"
        className="link"
        title={showsBlend ? 'Draw Blend, on the learned estimator' : 'See why'}
        onClick={() =>
          showsBlend
            ? setSettings({ estimator: 'learned', b: policy.b, longOnly: null })
            : setView({ view: 'results' })
        }
      >
        {policyLabel(study, policy)}
      </button>
      : {titles.slice(0, mostTitles).map(shortTitle).join(' · ')}
      {titles.length > mostTitles && `, and ${titles.length - mostTitles} more`}
    </p>
  );
});
