/** Keeps a number on one line with its percent sign, and a symbol with its value. */
export const unbroken = (text: string): string =>
  text.replaceAll(' %', '\u00a0%').replace(/(?<=(?:^|\s)\p{L}) = /gu, '\u00a0=\u00a0');
