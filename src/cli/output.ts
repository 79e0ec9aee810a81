import { fstatSync, writeFileSync } from 'node:fs';
import { engineVersion } from '../engine/version';
import { causeOf, printable } from './files';

/** A command's result in both its forms, and what belongs on standard error. */
export interface Output {
  json: object;
  text: string;
  warnings: string[];
}

export function fail(message: string): void {
  console.error(`tangency: ${printable(message)}`);
  process.exitCode = 1;
}

/** Ends the command when standard output fails. A reader that stops early, such as `head`, is no failure. */
export function stopPrinting(error: unknown): never {
  if ((error as NodeJS.ErrnoException).code !== 'EPIPE') fail(`Cannot write the output: ${causeOf(error)}.`);
  process.exit();
}

export function printText(text: string): void {
  try {
    // Node's own stream drops the rest in silence when a file takes only a part.
    if (fstatSync(1).isFile()) writeFileSync(1, `${text}\n`);
    else process.stdout.write(`${text}\n`);
  } catch (error) {
    stopPrinting(error);
  }
}

export function print({ json, text, warnings }: Output, asJson?: boolean): void {
  for (const warning of warnings) console.error(printable(warning));
  printText(asJson ? JSON.stringify({ ...json, version: engineVersion }, null, 2) : printable(text));
}
