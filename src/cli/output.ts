import { engineVersion } from '../engine/version';
import { printable } from './files';

/** A command's result in both its forms, and what belongs on standard error. */
export interface Output {
  json: object;
  text: string;
  warnings: string[];
}

export function print({ json, text, warnings }: Output, asJson?: boolean): void {
  for (const warning of warnings) console.error(printable(warning));
  console.log(asJson ? JSON.stringify({ ...json, version: engineVersion }, null, 2) : printable(text));
}
