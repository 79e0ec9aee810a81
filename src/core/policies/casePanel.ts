import type { Units } from '../estimators/estimator';
import type { Side } from '../portfolio/switch';
import type { UserPortfolios } from './userCase';

export interface HeldOutResult extends Record<Side, number> {
  measure: string;
}

/** An item of a user's history, with its rating in words and how mainstream it is, from 0 to 1. */
export interface KnownItem {
  title: string;
  genres?: string;
  value: string;
  mainstream: number;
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
  units: Units;
  names: Record<Side, string>;
  userPortfolios: UserPortfolios;
  /** Of all the dataset's items. */
  titles: string[];
  /** By base position: whether the user liked the item in the held-out data. */
  hits: Record<Side, boolean[]>;
  /** Nothing if the held-out data has nothing that the user liked. */
  heldOut: HeldOutResult[] | undefined;
  /** Best first. */
  history: KnownItem[];
  historySummary: string;
  /** By base position in the personalized list: why the item is there, in a few words. */
  reasons?: string[];
}
