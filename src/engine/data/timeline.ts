import { defaultLikedThreshold, type Dataset } from '../../core/data/dataset';
import { timesOf, type HitRule } from '../../core/data/events';
import { windowShare } from '../../core/data/split';
import {
  cutOfTestFile,
  leastReturning,
  pastOf,
  shareOfEarliest,
  timeAtShare,
  usersAcross,
  usersAfter,
  usualShare,
  goalSharesAt,
  type Past,
  type GoalShares,
} from '../../core/data/timeline';
import { Refusal } from '../../core/refusal';
import type { Settings } from '../settings/settingsSchema';

/** The settings that say what is known, and what a hit is. */
interface Judged {
  dataset: Dataset;
  settings: Pick<Settings, 'split' | 'cutAt' | 'liked' | 'goal' | 'repeats'>;
}

/** These are passes over all events, and every task that is built asks for them. */
const remembered = new WeakMap<Dataset, Map<string, unknown>>();
const mostRemembered = 32;

function remember<T>(dataset: Dataset, key: string, find: () => T): T {
  const found = remembered.get(dataset) ?? new Map<string, unknown>();
  if (found.size > mostRemembered) found.clear();
  if (!found.has(key)) remembered.set(dataset, found.set(key, find()));
  return found.get(key) as T;
}

export const hasTimes = (dataset: Dataset): boolean => Boolean(timesOf(dataset));

export const isTimeline = ({ settings }: Judged): boolean => settings.split === 'time';

/** The start of a test file that follows the training rows, or else the time before which 80 % of the events lie. */
export function usualCut(dataset: Dataset): number {
  const times = timesOf(dataset);
  if (!times) throw new Refusal(`${dataset.name} has no times that differ, so it cannot be split by time.`);
  return remember(dataset, 'cut', () => cutOfTestFile(dataset) ?? timeAtShare(times, usualShare));
}

/** The moment from which nothing is known. Off a timeline there is none. */
export const cutOf = (study: Judged): number =>
  isTimeline(study) && hasTimes(study.dataset) ? (study.settings.cutAt ?? usualCut(study.dataset)) : Infinity;

export function past(study: Judged): Past {
  const { dataset } = study;
  if (!hasTimes(dataset) && !dataset.events)
    return { scale: dataset.scale, span: 1, users: dataset.userIds.length, deepest: 0 };
  const cut = cutOf(study);
  return remember(dataset, `past ${cut}`, () => pastOf(dataset, cut));
}

export const likedThreshold = (study: Judged): number =>
  study.settings.liked ?? defaultLikedThreshold(past(study).scale);

/** The kinds of event that count as a hit, where events have kinds: by default the deepest. */
export function goalsOf(study: Judged): string[] {
  const { dataset, settings } = study;
  const kinds = dataset.events?.kinds ?? [];
  const named = settings.goal
    .split(',')
    .map((kind) => kind.trim().toLowerCase())
    .filter(Boolean);
  const unknown = named.find((kind) => !kinds.includes(kind));
  if (unknown)
    throw new Refusal(
      `${dataset.name} has no events of the kind “${unknown}”. Its kinds: ${kinds.join(', ') || 'none'}.`,
    );
  return named.length || !kinds.length ? named : [kinds[past(study).deepest]];
}

function goalIndices(study: Judged): number[] | undefined {
  const kinds = study.dataset.events?.kinds ?? [];
  const goals = goalsOf(study).map((kind) => kinds.indexOf(kind));
  return kinds.length > 1 ? goals : undefined;
}

export function goalShares(study: Judged): GoalShares {
  const [cut, goals] = [cutOf(study), goalIndices(study)];
  if (cut === Infinity) return { repeated: 0, fresh: 0 };
  return remember(study.dataset, `goalShares ${cut} ${String(goals)}`, () =>
    goalSharesAt(study.dataset, cut, goals),
  );
}

export const hasMostlyNewItems = (study: Judged): boolean => goalShares(study).fresh > 1 / 2;

/**
 * Repeats count only on a timeline, as any other split keeps a user's events with an item together. There they do so by
 * default if they are at least half of what users did.
 */
export const countsRepeats = (study: Judged): boolean =>
  isTimeline(study) && (study.settings.repeats ?? goalShares(study).repeated >= 1 / 2);

export const hitRule = (study: Judged): HitRule => ({
  liked: likedThreshold(study),
  goals: goalIndices(study),
  repeats: countsRepeats(study),
});

/** Whether the latest window before the usual cut has anything to learn from. Without that, nothing can be tuned or chosen. */
export const validatesInTime = (dataset: Dataset): boolean =>
  hasTimes(dataset) &&
  remember(
    dataset,
    'validates',
    () => shareOfEarliest(timesOf(dataset)!, usualCut(dataset)) <= 1 - windowShare,
  );

/** Whether a dataset is judged on its future unless the settings say otherwise. */
export function bearsTimeline(dataset: Dataset): boolean {
  if (!hasTimes(dataset) || dataset.scale.feedback === 'pairs') return false;
  return remember(dataset, 'bears', () => {
    if ('test' in dataset.folds) return cutOfTestFile(dataset) !== undefined;
    if (usersAcross(dataset, usualCut(dataset)) < leastReturning || !validatesInTime(dataset)) return false;
    const study: Judged = {
      dataset,
      settings: { split: 'time', cutAt: null, liked: null, goal: '', repeats: null },
    };
    return usersAfter(dataset, cutOf(study), hitRule(study)).returning >= leastReturning;
  });
}
