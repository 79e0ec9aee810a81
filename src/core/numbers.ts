import { format } from 'd3';

export const formatCount = format(',d');
export const formatScore = format('.4f');
export const formatShare = (share: number): string =>
  share > 0 && share < 0.005 ? '<1 %' : `${Math.round(100 * share)} %`;

/** For the ticks of an axis: a d3 format of percentages, with the space before the sign. */
export const percentFormat =
  (specifier: string) =>
  (share: number): string =>
    format(share ? specifier : specifier.replace('+', ''))(share).replace('%', ' %');

/** A difference as a signed percentage of its baseline; of a baseline of 0, as it is. */
export const formatChange = (change: number, baseline: number): string =>
  baseline ? `${format('+.1f')((100 * change) / baseline)} %` : format('+.4f')(change);

export const formatInterval = ([low, high]: [number, number], baseline: number): string =>
  `${formatChange(low, baseline).replace(' %', '')} to ${formatChange(high, baseline)}`;

export const formatP = (p: number): string => (p < 0.001 ? '<0.001' : p.toFixed(3));

/** Two numbers with enough digits to tell them apart. */
export function formatPair(a: number, b: number): [string, string] {
  const digits = [3, 4, 5].find((count) => a.toPrecision(count) !== b.toPrecision(count)) ?? 3;
  const write = format(`,.${digits}r`);
  return [write(a), write(b)];
}

/** A fraction as a signed percentage, with a decimal only where it is small. */
export function formatGain(gain: number): string {
  const size = Math.abs(gain);
  return `${format(size < 0.0005 ? '.0f' : size < 0.0995 ? '+.1f' : '+,.0f')(100 * gain)} %`;
}

export const formatGains = ([low, high]: [number, number]): string =>
  `${formatGain(low).replace(' %', '')} to ${formatGain(high)}`;

/** Keeps a number on one line with its percent sign, and a symbol with its value. */
export const unbroken = (text: string): string =>
  text.replaceAll(' %', '\u00a0%').replace(/(?<=(?:^|\s)\p{L}) = /gu, '\u00a0=\u00a0');

export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** As “a, b and c”. */
export const listed = (parts: string[]): string => new Intl.ListFormat('en-GB').format(parts);

export const formatFineShare = (share: number): string => `${format('.1f')(100 * share)} %`;
