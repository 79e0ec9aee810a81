import { belief } from './belief';
import { alpha, beta, securityMarketLine } from './capm';
import { frontier, rankings, tangency } from './choosing';
import { estimationError, fitAndHold } from './estimation';
import { capitalMarketLine, diversification } from './finance';
import type { Lesson } from './lesson';
import { dominance, mixing, rewardAndRisk } from './mixing';
import { overconfidence } from './overconfidence';
import { caps, shrinkage } from './repairs';
import { switching } from './switching';
import { trackingError } from './tracking';

export const trackNames = ['recommending', 'finance'] as const;
export type Track = (typeof trackNames)[number];

/** Each chapter's lessons, under its title. */
const chaptersOf = (money: boolean): Record<string, Lesson[]> => ({
  Mixing: [rewardAndRisk, mixing, dominance, frontier, tangency].map((lesson) => lesson(money)),
  ...(!money && { Lists: [rankings, belief, switching, trackingError(money)] }),
  Markets: [
    diversification(money),
    capitalMarketLine,
    beta,
    securityMarketLine,
    alpha,
    ...(money ? [trackingError(money)] : []),
  ],
  Estimates: [estimationError, fitAndHold, shrinkage, caps, overconfidence],
});

export const chapters: Record<Track, Record<string, Lesson[]>> = {
  recommending: chaptersOf(false),
  finance: chaptersOf(true),
};

export const lessonsOf = (track: Track = 'recommending'): Lesson[] => Object.values(chapters[track]).flat();
