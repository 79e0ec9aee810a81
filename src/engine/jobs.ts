import type { Progress } from '../core/progress';
import { jobs } from './runtime/task';
import './data/demo';
import './plan/plan';
import './plan/plane';

/** The first plot needs only the jobs above. These load when one of theirs is first asked for. */
const later = () =>
  Promise.all([
    import('./data/portrait'),
    import('./items/beyondAccuracy'),
    import('./items/reasons'),
    import('./market'),
    import('./papers/kalloori/table'),
    import('./papers/zhang/curves'),
    import('./plan/export'),
    import('./scores/modelTable'),
    import('./scores/remarks'),
    import('./visitor'),
  ]);

export async function findJob(name: string): Promise<(input: unknown, progress: Progress) => unknown> {
  if (!jobs.has(name)) await later();
  return jobs.get(name) as (input: unknown, progress: Progress) => unknown;
}
