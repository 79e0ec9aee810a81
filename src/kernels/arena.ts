import { instantiate } from './module';

const pageBytes = 2 ** 16;
const cacheLineBytes = 64;
/** Past this a browser is likelier to kill the tab than to refuse the memory. */
const limitBytes = 2 ** 31;

export const roundUp = (count: number, multiple: number): number => Math.ceil(count / multiple) * multiple;

/** `rows` × `size` numbers at an address, each row padded with zeros to `width` numbers, or `stride` bytes. */
export interface Matrix {
  at: number;
  rows: number;
  size: number;
  width: number;
  stride: number;
}

/**
 * The kernels and the memory for one job, which is all given back when the arena is dropped.
 * A view from `floats` or `ints` is valid until the next allocation.
 */
export class Arena {
  readonly kernels = instantiate();
  #used = this.kernels.firstFreeByte();

  /** The address of `count` 32-bit zeros. Like a typed array, throws a `RangeError` if there is no room. */
  allocate(count: number): number {
    const { memory } = this.kernels;
    const at = roundUp(this.#used, cacheLineBytes);
    const end = at + 4 * count;
    if (end > limitBytes) throw new RangeError(`Cannot allocate ${end} bytes`);
    const missing = end - memory.buffer.byteLength;
    if (missing > 0) memory.grow(Math.ceil(missing / pageBytes));
    this.#used = end;
    return at;
  }

  floats(at: number, count: number): Float32Array {
    return new Float32Array(this.kernels.memory.buffer, at, count);
  }

  ints(at: number, count: number): Int32Array {
    return new Int32Array(this.kernels.memory.buffer, at, count);
  }

  /** The address of a copy. */
  put(values: Int32Array | Float32Array): number {
    const at = this.allocate(values.length);
    (values instanceof Int32Array ? this.ints(at, values.length) : this.floats(at, values.length)).set(
      values,
    );
    return at;
  }

  matrix(rows: number, size: number): Matrix {
    const width = roundUp(size, 8);
    return { at: this.allocate(rows * width), rows, size, width, stride: 4 * width };
  }

  /** A copy of a matrix without its padding. */
  take({ at, rows, size, width }: Matrix): Float32Array {
    const padded = this.floats(at, rows * width);
    const values = new Float32Array(rows * size);
    for (let row = 0; row < rows; row++)
      values.set(padded.subarray(row * width, row * width + size), row * size);
    return values;
  }
}
