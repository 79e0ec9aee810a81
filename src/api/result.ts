/** A result for scripts and for people, and what its reader should know. */
export interface Result {
  json: object;
  text: string;
  warnings: string[];
}
