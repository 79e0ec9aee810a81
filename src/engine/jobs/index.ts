import * as contests from './contests';
import * as lists from './lists';
import * as pairwise from './pairwise';
import * as scores from './scores';
import * as slices from './slices';
import * as users from './users';

/** The work that workers do: pure functions from one plain value to another. */
export const jobs = { ...slices, ...lists, ...contests, ...scores, ...pairwise, ...users };

export type Jobs = typeof jobs;
export type JobName = keyof Jobs;
