import type { Dataset } from '../../core/data/dataset';
import { withFingerprint } from '../../io/read/building/buildDataset';

/** The fingerprints that a log has without its prices, as format 2 stored it, and without its events, as format 1 did. */
export const partialFingerprints = ({ events, ...dataset }: Dataset): string[] =>
  (events ? [{ ...events, price: undefined }, undefined] : []).map(
    (kept) => withFingerprint({ ...dataset, events: kept }).fingerprint,
  );

/** What formats 1 and 2 knew a dataset by. They left its events out, unless those had several kinds or quantities. */
export function earlierFingerprint(dataset: Dataset): string {
  const { events, scale, fingerprint } = dataset;
  if (!events) return fingerprint;
  const counted =
    events.kinds.length > 1 || (scale.feedback === 'likes' && events.value.some((one) => one !== 1));
  return withFingerprint({ ...dataset, events: counted ? { ...events, price: undefined } : undefined })
    .fingerprint;
}
