import { engineVersion } from '../engine/version';

/** A result for scripts and for people, and what its reader should know. */
export interface Result {
  json: object;
  text: string;
  warnings: string[];
}

export const jsonText = ({ json, warnings }: Result): string =>
  JSON.stringify({ ...json, warnings, version: engineVersion }, null, 2);
