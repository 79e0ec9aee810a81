/** An expected failure. Its message names the cause and is shown to the user as it is. */
export class Refusal extends Error {
  override name = 'Refusal';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
