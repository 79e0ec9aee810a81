import { group } from 'd3';
import { fitText } from './textWidth';

/** How much of their start some names share: up to a word, or in one long word up to a few letters before they part. */
function sharedStart([first, ...others]: string[]): number {
  let length = 0;
  while (length < first.length && others.every((name) => name[length] === first[length])) length++;
  const whole = Math.min(length, ...[first, ...others].map((name) => name.length - 1));
  const word = first.lastIndexOf(' ', whole - 1) + 1;
  return whole - word > 8 ? whole - 2 : word;
}

/** Names cut to a width. Those that would then look alike lose the start that they share, not what tells them apart. */
export function fitNames(names: string[], width: number, size: number, bold = false): string[] {
  const cut = (text: string) => fitText(text, width, size, bold);
  const fitted = new Map<string, string>();
  function fit(some: string[], from: number): void {
    for (const [text, alike] of group(some, (name) => cut((from ? '…' : '') + name.slice(from)))) {
      const shared = alike.length > 1 ? sharedStart(alike) : 0;
      if (shared > from) fit(alike, shared);
      else for (const name of alike) fitted.set(name, text);
    }
  }
  fit([...new Set(names)], 0);
  return names.map((name) => fitted.get(name)!);
}
