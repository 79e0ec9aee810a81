import { Refusal } from '../../../core/refusal';
import { formula } from '../../write/table';

export interface IdReport {
  /** The dataset's ids that the files cover. */
  matched: number;
  /** Ids in the files that the dataset lacks. */
  unknown: number;
  examples: string[];
}

const whole = /^\d+$/;

/** Finds a model's ids among the dataset's, and keeps count of the others. */
export class IdMatcher {
  readonly has: Uint8Array;
  readonly #ids: string[];
  readonly #side: string;
  readonly #index: Map<string, number>;
  readonly #unknown = new Set<string>();
  #lastUnknown = '';
  #uncounted = 0;

  /** With `fromZero`, the model's ids are whole numbers that are one less than the dataset's. */
  constructor(side: 'user' | 'item', ids: string[], fromZero = false) {
    this.has = new Uint8Array(ids.length);
    this.#ids = ids;
    this.#side = side;
    if (fromZero) {
      this.#index = new Map(ids.flatMap((id, at) => (whole.test(id) ? [[`${BigInt(id) - 1n}`, at]] : [])));
      return;
    }
    this.#index = new Map([
      // Exported slices put an apostrophe before what a spreadsheet would run, and a trainer hands it back.
      ...ids.flatMap((id, at) => (formula.test(id) ? [[`'${id}`, at] as const] : [])),
      ...ids.map((id, at) => [id, at] as const),
    ]);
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

  /** Whether the ids met so far look like positions: they have a 0 that the dataset lacks, and stop short of its last id. */
  get seemFromZero(): boolean {
    return this.#unknown.has('0') && !this.has.at(-1) && this.has.includes(1);
  }

  /** Refuses if nothing matched. */
  report(): IdReport {
    const matched = this.has.reduce((sum, one) => sum + one, 0);
    const [...examples] = this.#unknown;
    examples.length = Math.min(examples.length, 3);
    if (!matched) {
      throw new Refusal(
        `None of the model's ${this.#side} ids (${examples.join(', ') || 'it has none'}) is in the open dataset, ` +
          `whose ${this.#side}s begin ${this.#ids.slice(0, 3).join(', ')}. Export the model with the dataset's own ids, not with positions in a matrix.`,
      );
    }
    return { matched, unknown: this.#unknown.size + this.#uncounted, examples };
  }
}
