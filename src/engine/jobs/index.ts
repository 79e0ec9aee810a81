import type { Progress } from '../../core/progress';
import * as portfolios from './portfolios';
import type * as later from './later';
import { recommend, recommendImported } from './lists';
import * as slices from './slices';
import * as users from './users';
import * as verdict from './verdict';

/** What the first plot needs. The other jobs load when one of them is first asked for. */
const first = { ...slices, recommend, recommendImported, ...portfolios, ...users, ...verdict };

/** The work that workers do: pure functions from one plain value to another. */
export type Jobs = typeof first & typeof later;
export type JobName = keyof Jobs;

export async function findJob(name: JobName): Promise<(input: unknown, progress: Progress) => unknown> {
  const jobs = name in first ? first : await import('./later');
  return (jobs as Jobs)[name] as (input: unknown, progress: Progress) => unknown;
}
