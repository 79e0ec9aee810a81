import { fstatSync, writeFileSync } from 'node:fs';
import { causeOf } from '../api/files';
import { jsonText, type Result } from '../api/result';
import type { Running } from '../api/tangency.d';

/** On a terminal, the stage and its progress stand on one line, which the next words write over. */
const showStatus = (words: string) => process.stderr.isTTY && process.stderr.write(`\x1b[K${words}\r`);

export function warn(warning: string): void {
  showStatus('');
  console.error(printable(warning));
}

export const running = ({ workers }: { workers: number }): Running => ({
  workers,
  onProgress: ({ label, share }) => showStatus(`${label}… ${Math.round(100 * share)} %`),
});

export function fail(message: string): void {
  warn(`tangency: ${message}`);
  process.exitCode = 1;
}

/** Ends the command when standard output fails. A reader that stops early, such as `head`, is no failure. */
export function stopPrinting(error: unknown): never {
  if ((error as NodeJS.ErrnoException).code !== 'EPIPE') fail(`Cannot write the output: ${causeOf(error)}.`);
  process.exit();
}

export function printText(text: string): void {
  showStatus('');
  try {
    // Node's own stream drops the rest in silence when a file takes only a part.
    if (fstatSync(1).isFile()) writeFileSync(1, `${text}\n`);
    else process.stdout.write(`${text}\n`);
  } catch (error) {
    stopPrinting(error);
  }
}

export function print(result: Result, asJson?: boolean): void {
  for (const warning of result.warnings) warn(warning);
  printText(asJson ? jsonText(result) : printable(result.text));
}

/** A file's text must not reach the terminal as control codes. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');
