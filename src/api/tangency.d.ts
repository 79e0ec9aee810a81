// The library's promise, shipped as it is. It imports nothing, so that a script needs no other package's types.

/** Reads one dataset from files, archives and folders, or from rows whose keys are read as a CSV file's headings. */
export function open(source: string | string[] | object[], options?: OpenOptions): Promise<Data>;

/** Whether personalizing pays and for whom, and each policy's scores: what `tangency evaluate --json` prints. */
export function evaluate(data: Data, settings?: Settings, options?: EvaluateOptions): Promise<Evaluation>;

/** What one user is served, and why: what `tangency case --json` prints. */
export function explain(
  data: Data,
  user: string | number,
  settings?: Settings,
  options?: Running,
): Promise<Explanation>;

/** The lines of `--recommendations`: from models fitted on all rows or, `asScored`, the lists that were scored. */
export function recommend(
  data: Data,
  settings?: Settings,
  options?: Running & { asScored?: boolean },
): Promise<Recommendation[]>;

/** An expected failure. Its message names the cause. */
export class Refusal extends Error {}

/** A file has more than one plausible reading. To go on, add a choice's `options` to those of `open`. */
export class Ambiguity extends Refusal {
  question: { cause: string; choices: { label: string; result?: string; options: OpenOptions }[] };
}

export interface Watching {
  /** Aborting it ends the work, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Gets the oldest stage under way, and the share of it that is done. */
  onProgress?: (stage: { label: string; share: number }) => void;
}

export interface Running extends Watching {
  /** Threads to use. The results do not depend on it. */
  workers?: number;
}

export interface EvaluateOptions extends Running {
  /** Fits no rival model: the same plan, sooner. */
  answerOnly?: boolean;
  /** Adds URisk, TRisk, ZRisk and GeoRisk at this α. */
  risk?: number;
}

/** The command's flags for reading files and models, in camel case. These are the usual ones. */
export interface OpenOptions extends Watching {
  test?: string;
  /** `[NAME=]PATH` of lists or factors, or the name of a built-in model. The first is the personal model. */
  model?: string[];
  fitModel?: string[];
  /** Reads what is left out by default. */
  keep?: ('cancelled' | 'returned' | 'placeholders' | 'guests' | 'heavy' | 'untimed' | 'hindsight')[];
  minPerUser?: number;
  minPerItem?: number;
  [flag: string]: unknown;
}

export interface Data {
  readonly dataset: { readonly name: string; readonly userIds: string[]; readonly itemIds: string[] };
  /** What was skipped or assumed in reading. */
  readonly warnings: string[];
}

/** As in a settings file. These are the usual ones; one that is unknown or out of range is refused by name. */
export interface Settings {
  preset?: string;
  seed?: number;
  split?: 'time' | 'random' | 'latest' | 'given' | 'fold';
  fold?: string;
  /** In seconds since 1970. */
  cutAt?: number | null;
  liked?: number | null;
  tune?: boolean;
  n?: number;
  /** Null is chosen on validation data. */
  b?: number | null;
  /** The rules: ids never to recommend, the only ids to export, and caps such as `{ category: 2 }`. */
  constraints?: {
    exclude?: string[] | null;
    available?: string[] | null;
    maxPer?: Record<string, number> | null;
  };
  /** The items for each user in `recommend`; null is n. */
  depth?: number | null;
  [setting: string]: unknown;
}

export type Verdict = 'personalize' | 'popular' | 'unclear';

/** A fraction of the baseline's score with its 95 % interval, or null where there is none. */
export interface Gain {
  gain: number | null;
  interval: [low: number, high: number] | null;
}

export interface Echo {
  /** With the defaults filled in. Passed back, they give the same result. */
  settings: Settings;
  version: string;
  /** What a reader should know, such as that an import seems to have seen the test. */
  warnings: string[];
}

export interface Evaluation extends Echo {
  /** This and `segments` are absent under a paper's preset. */
  advice: Gain & {
    verdict: Verdict;
    baseline: string;
    /** The row that was judged, on `measure`. */
    policy: string;
    measure: string;
    /** Null where everyone gets the popular list. */
    b: number | null;
    serves: 'personal' | 'popular';
    /** Against the average user's list. */
    personal: Gain | null;
    /** What there is too little of for a verdict. */
    lacking?: string;
  };
  segments: (Gain & { by: string; name: string; users: number; verdict: Verdict; differs: boolean })[];
  alongB?: { b: number | null; extraHits: number; losers: number; ownItems: number }[];
  /** How many were scored. */
  users: number;
  rows: { name: string; measures: Record<string, number>; against?: string }[];
  risk?: {
    alpha: number;
    against: string;
    measure: string;
    rows: { name: string; URisk: number; TRisk: number | null; ZRisk: number; GeoRisk: number }[];
  };
}

export interface Explanation extends Echo {
  user: string;
  b: number | null;
  /** The list, how many items are the user's own, the expected extra hits, their spread, and the chance of fewer. */
  served: { items: string[]; own: number; expected: number | null; sd: number | null; fewer: number | null };
}

export interface Recommendation {
  user: string;
  rank: number;
  item: string;
  title: string;
  policy: string;
  /** Of a hit; empty for a user with no liked history, and in the paper’s method. */
  chance: number | '';
}
