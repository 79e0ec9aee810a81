import type { Attribute, Dataset } from '../../../core/data/dataset';
import { plainHeading } from '../columns';

const summary =
  /^(last(?!name)|latest|recen|lifetime|total|c?ltv|clv|churn|rfm)|(spen[dt]|orders|ordercount|purchases)$/;

/**
 * Whether an undated attribute of the users was worked out from the log, and so knows what happened after any cut:
 * its name says so, or it nearly always names one of the user's own items.
 */
export function knowsTheFuture({ name, values }: Attribute, { ratings, itemIds, titles }: Dataset): boolean {
  const { offsets, item, users, items } = ratings;
  const isOwn = (value: string, user: number) =>
    item
      .subarray(offsets[user], offsets[user + 1])
      .some((at) => itemIds[at] === value || titles[at] === value);
  const sparse = item.length < (users * items) / 2;
  return (
    summary.test(plainHeading(name)) ||
    (sparse && values.filter(isOwn).length > 0.8 * values.filter(Boolean).length)
  );
}
