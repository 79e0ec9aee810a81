import type { Units } from '../../core/estimators/estimator';
import type { Side } from '../../core/portfolio/switch';
import type { Tone } from '../parts/look';
import type { PlottedList } from '../plane/lists';
import type { MixView } from '../plane/mixView';

export interface HeldOutResult extends Record<Side, number> {
  measure: string;
}

/** An item of a user's history, with its rating in words and how mainstream it is, from 0 to 1. */
export interface KnownItem {
  title: string;
  value: string;
  mainstream: number;
}

export interface PanelRow {
  /** Stays the same whatever the item's rank, so that an author's change to its title follows it. */
  key: string;
  title: string;
  tone: Tone;
  /** Its weight, or its chance of a hit. */
  value: string;
  /** The user liked it in the held-out data. */
  hit: boolean;
  /** Why it is there, in a few words. */
  reason?: string;
}

export interface PaperPlot {
  lists: PlottedList[];
  units: Units;
}

/** All that one panel of a case study shows. */
export interface CasePanel {
  title: string;
  note: string;
  user: string;
  /** The user's attributes in words. */
  attributes: string;
  /** The models and the list length in words. */
  setting: string;
  b: number;
  /** What is plotted: against the popular list, or as in Zhang et al. */
  plot: MixView | PaperPlot;
  names: Record<Side, string>;
  /** The two lists that are set against each other, in their order at b. */
  lists: Record<Side, PanelRow[]>;

  /** Nothing if the held-out data has nothing that the user liked. */
  heldOut: HeldOutResult[] | undefined;
  /** Best first. */
  history: KnownItem[];
  historySummary: string;
}

/** What a case study shows besides its plots. */
export interface PanelParts {
  attributes?: boolean;
  history?: boolean;
  lists?: boolean;
  heldOut?: boolean;
  reasons?: boolean;
  /** Height is scarce, as on a slide, so the plots are low and their items unnamed. */
  low?: boolean;
}
