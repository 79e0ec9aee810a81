/** The words of a text, without case, accents or punctuation. */
export const plainWords = (text: string): string[] =>
  text
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** A text as every search reads it: its plain words, each after a space. */
export const searchable = (text: string): string => ` ${plainWords(text).join(' ')}`;

/** Tells whether a `searchable` text holds all the words typed, in any order, so that "the matrix" finds "Matrix, The". */
export function matcher(query: string): (text: string) => boolean {
  const words = plainWords(query);
  return (text) => words.every((word) => text.includes(word));
}
