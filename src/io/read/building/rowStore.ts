import { hashText } from '../../../core/random';
import { Refusal } from '../../../core/refusal';
import { formatCount } from '../../../core/numbers';
import { limits } from '../files/limits';

/** A rating, or with `other` a comparison whose value is 1 if `item` won, 0 if `other` won and 0.5 for a tie. */
export interface DataRow {
  user: string;
  item: string;
  other?: string;
  value: number;
  time?: number;
  /** Of one unit. */
  price?: number;
  /** Of an event, such as a view or a purchase. */
  kind?: string;
  /** From a given test file. */
  test?: boolean;
  /** Where it was read. Lines count on from one file to the next. */
  line?: number;
}

/** Numbers ids in the order in which they come. */
class Ids {
  readonly list: string[] = [];
  readonly #index = new Map<string, number>();

  find = (id: string): number | undefined => this.#index.get(id);

  add(id: string): number {
    // A long substring would keep the whole chunk of the file that it was cut from in memory.
    const own = id.length > 12 ? structuredClone(id) : id;
    this.#index.set(own, this.list.length);
    return this.list.push(own) - 1;
  }

  intern = (id: string): number => this.find(id) ?? this.add(id);
}

const allocate = (size: number) => ({
  user: new Int32Array(size),
  item: new Int32Array(size),
  /** −1 in a rating. */
  other: new Int32Array(size),
  value: new Float32Array(size),
  /** −∞ where there is none. */
  time: new Float64Array(size),
  /** NaN where there is none. */
  price: new Float32Array(size),
  kind: new Uint8Array(size),
  test: new Uint8Array(size),
  line: new Int32Array(size),
});

export type RowColumns = ReturnType<typeof allocate>;

/**
 * Rows as they are read, in bounded memory. Each user draws a lot from the seed and their id; past the limit,
 * the users with the lowest lots stay, as many as fit whole. So the sample does not depend on the rows' order.
 */
export class RowStore {
  columns = allocate(1024);
  users = new Ids();
  items = new Ids();
  readonly kinds = new Ids();
  length = 0;
  /** Rows offered, sampled or not. */
  offered = 0;
  hasComparisons = false;
  #highestLot = Infinity;
  readonly #seed: number;
  readonly #limit: number;

  constructor(seed = 1, limit = limits.rows) {
    this.#seed = hashText(String(seed));
    this.#limit = limit;
  }

  add({ user, item, other, value, time = -Infinity, price = NaN, kind, test, line = 0 }: DataRow): void {
    this.offered++;
    if (this.length === this.columns.user.length) this.#makeRoom();
    if (this.#highestLot < Infinity && this.#lot(user) > this.#highestLot) return;
    const { columns } = this;
    const row = this.length++;
    columns.user[row] = this.users.intern(user);
    columns.item[row] = this.items.intern(item);
    columns.other[row] = other === undefined ? -1 : this.items.intern(other);
    if (other !== undefined) this.hasComparisons = true;
    columns.value[row] = value;
    columns.time[row] = time;
    columns.price[row] = price;
    columns.test[row] = test ? 1 : 0;
    columns.line[row] = line;
    columns.kind[row] = kind === undefined ? 0 : this.kinds.intern(kind);
    if (this.kinds.list.length > limits.kinds)
      throw new Refusal(`there are more than ${limits.kinds} kinds of event. Name the columns.`);
  }

  /** Whether the user's rows would be kept. If not, they count as offered. */
  keeps(user: string, rows: number): boolean {
    if (this.#highestLot === Infinity || this.#lot(user) <= this.#highestLot) return true;
    this.offered += rows;
    return false;
  }

  /** Drops whole users until the rows fit the limit. */
  trim(): void {
    if (this.length <= this.#limit) return;
    const counts = this.rowsByUser();
    const lots = Uint32Array.from(this.users.list, (id) => this.#lot(id));
    let total = 0;
    const byLot = counts.map((_, user) => user).sort((a, b) => lots[a] - lots[b]);
    this.#highestLot = lots[byLot[byLot.findIndex((user) => (total += counts[user]) > this.#limit)]] - 1;
    this.retain((row) => lots[this.columns.user[row]] <= this.#highestLot);
    if (!this.length) throw new Refusal(`One user alone has more than ${formatCount(this.#limit)} rows.`);
  }

  rowsByUser(): Int32Array {
    const counts = new Int32Array(this.users.list.length);
    for (let row = 0; row < this.length; row++) counts[this.columns.user[row]]++;
    return counts;
  }

  /** Keeps the rows that pass, and the ids that they use. */
  retain(passes: (row: number) => boolean): void {
    const { columns, length, users, items } = this;
    const all = Object.values(columns);
    this.length = 0;
    // Rows move a run at a time.
    for (let from = 0, to = 0; from < length; from = ++to) {
      while (to < length && passes(to)) to++;
      for (const column of all) column.copyWithin(this.length, from, to);
      this.length += to - from;
    }

    this.users = new Ids();
    this.items = new Ids();
    const renumber = (from: Ids, to: Ids) => {
      const numbers = new Int32Array(from.list.length).fill(-1);
      return (old: number) =>
        old < 0 ? -1 : numbers[old] < 0 ? (numbers[old] = to.add(from.list[old])) : numbers[old];
    };
    const [newUser, newItem] = [renumber(users, this.users), renumber(items, this.items)];
    for (let row = 0; row < this.length; row++) {
      columns.user[row] = newUser(columns.user[row]);
      columns.item[row] = newItem(columns.item[row]);
      columns.other[row] = newItem(columns.other[row]);
    }
  }

  #makeRoom(): void {
    const most = Math.ceil(1.25 * this.#limit);
    if (this.length >= most) return this.trim();
    const larger = allocate(Math.min(4 * this.length, most));
    for (const name of Object.keys(larger) as (keyof RowColumns)[]) larger[name].set(this.columns[name]);
    this.columns = larger;
  }

  /** MurmurHash3's finaliser, as FNV alone leaves neighbouring ids with neighbouring lots. */
  #lot(id: string): number {
    let hash = hashText(id) ^ this.#seed;
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    return (hash ^ (hash >>> 16)) >>> 0;
  }
}
