import type { Standing } from '../../core/plan/standing';
import type { Census, Filter } from '../../reports/population';

/** All users at the b of the last release, and which of them pass the filters. */
export interface Selection extends Census {
  standing: Standing;
  filter: Filter;
  selected: Uint8Array;
}
