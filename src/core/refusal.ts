/** An expected failure. Its message names the cause and is shown to the user as it is. */
export class Refusal extends Error {
  override name = 'Refusal';
}

/** Training ran away. A search for settings goes on to the next. */
export class Diverged extends Refusal {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** No engine has a class for this, and each words it differently. Any other `RangeError` is a fault. */
export const isOutOfMemory = (error: unknown): boolean =>
  error instanceof RangeError && /alloc|memory|array (buffer )?length/i.test(error.message);
