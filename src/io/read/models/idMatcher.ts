import { Refusal } from '../../../core/refusal';

export interface IdReport {
  /** The dataset's ids that the files cover. */
  matched: number;
  /** Ids in the files that the dataset lacks. */
  unknown: number;
  examples: string[];
}

/** Finds a model's ids among the dataset's, and keeps count of the others. */
export class IdMatcher {
  readonly has: Uint8Array;
  readonly #ids: string[];
  readonly #side: string;
  readonly #index: Map<string, number>;
  readonly #unknown = new Set<string>();
  #lastUnknown = '';
  #uncounted = 0;

  constructor(side: 'user' | 'item', ids: string[]) {
    this.has = new Uint8Array(ids.length);
    this.#ids = ids;
    this.#side = side;
    this.#index = new Map(ids.map((id, at) => [id, at]));
    // Spark and NumPy hold ids as integers, which turns 0104257 into 104257. That is safe to undo unless two ids then meet.
    const bare = ids.map((id) => id.replace(/^0+(?=\d+$)/, ''));
    if (new Set(bare).size === ids.length) bare.forEach((id, at) => this.#index.set(id, at));
  }

  find(id: string): number | undefined {
    const at = this.#index.get(id);
    if (at !== undefined) this.has[at] = 1;
    else if (id !== this.#lastUnknown && !this.#unknown.has(id)) {
      // A cluster's output may name more users than memory holds; past a million, each run of an id counts once.
      if (this.#unknown.size < 1e6) this.#unknown.add(structuredClone(id));
      else this.#uncounted++;
      this.#lastUnknown = id;
    }
    return at;
  }

  /** Refuses if nothing matched. */
  report(): IdReport {
    const matched = this.has.reduce((sum, one) => sum + one, 0);
    const [...examples] = this.#unknown;
    examples.length = Math.min(examples.length, 3);
    if (!matched) {
      throw new Refusal(
        `None of the model's ${this.#side} ids (${examples.join(', ') || 'it has none'}) is in the open dataset, ` +
          `whose ${this.#side}s begin ${this.#ids.slice(0, 3).join(', ')}. Export the model with the dataset's own ids.`,
      );
    }
    return { matched, unknown: this.#unknown.size + this.#uncounted, examples };
  }
}
