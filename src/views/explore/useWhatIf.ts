import type { WhatIf } from '../../core/data/history';
import { allowsWhatIf } from '../../engine/plan/whatIf';
import { askedWhatIf } from '../../state/whatIf';
import { useAnalysis } from '../shared/analysis';

/** The change to this user's history, if there is one and the plan can follow it. */
export function useWhatIf(user: number): WhatIf | undefined {
  const { study } = useAnalysis();
  const asked = askedWhatIf.use();
  return asked.user === study.dataset.userIds[user] && allowsWhatIf(study) ? asked.change : undefined;
}
