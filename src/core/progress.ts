/** Reports the share of a piece of work that is done, from 0 to 1. */
export type Progress = (share: number) => void;

export const silent: Progress = () => {};

/** The part of `progress` between two shares, as a whole of its own. */
export const within =
  (progress: Progress, from: number, to: number): Progress =>
  (share) =>
    progress(from + (to - from) * share);
