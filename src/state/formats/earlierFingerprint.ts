import type { Dataset } from '../../core/data/dataset';
import { withFingerprint } from '../../io/read/building/buildDataset';

/** What formats 1 and 2 knew a dataset by. They left its events out, unless those had several kinds or quantities. */
export function earlierFingerprint(dataset: Dataset): string {
  const { events, scale, fingerprint } = dataset;
  if (!events) return fingerprint;
  const counted = events.kinds.length > 1 || (scale.feedback === 'likes' && events.value.some((one) => one !== 1));
  return withFingerprint(counted ? dataset : { ...dataset, events: undefined }).fingerprint;
}
