/** A result for scripts and for people, and what its reader should know. */
export interface Result<Json = object> {
  json: Json;
  text: string;
  warnings: string[];
}
