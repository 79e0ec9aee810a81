import type { Segment } from './data/segments';
import type { Verdict } from './measures/gains';

/** A row of "Who gains?", ready to draw. Gains are fractions of the popular list's score. */
export interface GainRow {
  /** None for the row of all users. */
  segment?: Segment;
  /** The heading that it stands under. */
  group: string;
  label: string;
  users: string;
  verdict: Verdict;
  /** The gain and the verdict in words. */
  amount: string;
  finding: string;
  /** None where there is too little to judge. */
  estimate?: { gain: number; interval: [number, number] };
}

/** The answer as one page, for someone who has never seen the app. */
export interface OnePage {
  title: string;
  verdict: Verdict;
  headline: string;
  /** In reading order. One of them has the figure. */
  parts: {
    heading?: string;
    paragraphs: string[];
    figure?: { rows: GainRow[]; note: string };
    small?: boolean;
  }[];
  footer: string;
}
