/** Inter's advance widths at regular weight, in hundredths of the type size, from space (32) to tilde (126). */
const widths = [
  29, 29, 47, 64, 65, 99, 65, 30, 37, 37, 51, 67, 29, 46, 29, 37, 64, 41, 61, 62, 65, 60, 63, 57, 62, 63, 29,
  31, 67, 67, 67, 52, 97, 69, 66, 74, 73, 61, 60, 75, 75, 27, 58, 68, 57, 91, 76, 77, 64, 77, 65, 65, 65, 75,
  69, 99, 69, 68, 63, 37, 37, 37, 48, 46, 33, 57, 62, 58, 62, 59, 38, 62, 60, 25, 25, 55, 25, 88, 60, 60, 62,
  62, 38, 53, 33, 60, 57, 82, 55, 57, 56, 43, 34, 43, 67,
];

const boldWidening = 1.04;

const broadLetters = 'ÆæŒœЖжШшЩщЮюЫыМмФфЉЊљњΜΦΨφψω';

function advance(character: string): number {
  const base = character.normalize('NFD')[0];
  const code = base.charCodeAt(0);
  if (code >= 32 && code <= 126) return widths[code - 32];
  if (/\p{M}/u.test(base)) return 0;
  // Arrows, dashes and East Asian scripts take a full square. Other alphabets are about as wide as Latin.
  if (broadLetters.includes(base) || (code >= 0x2000 && base !== '−')) return 100;
  return base === base.toLowerCase() ? 66 : 75;
}

/** A text's width from the font's metrics, so that a figure lays out alike on screen, in a file and in a test. */
export function textWidth(text: string, size: number, bold = false): number {
  let sum = 0;
  for (const character of text) sum += advance(character);
  return (sum / 100) * size * (bold ? boldWidening : 1);
}

/** The text, cut short with an ellipsis if it is wider than `width`. */
export function fitText(text: string, width: number, size: number, bold = false): string {
  if (textWidth(text, size, bold) <= width) return text;
  let kept = '';
  for (const character of text) {
    if (textWidth(`${kept}${character}…`, size, bold) > width) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}

/** The text in lines no wider than `width`. It breaks at spaces, and inside a word only if that fills a line alone. */
export function wrapText(text: string, width: number, size: number, bold = false): string[] {
  const fits = (line: string) => textWidth(line, size, bold) <= width;
  // A symbol stays on one line with its value.
  const words = (paragraph: string) => paragraph.split(/(?<!=)\s+(?![\s=])/).filter(Boolean);
  return text.split('\n').flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of words(paragraph.trim())) {
      (fits(word) ? [word] : Array.from(word)).forEach((piece, k) => {
        const longer = `${lines.at(-1)}${k ? '' : ' '}${piece}`;
        if (lines.length && fits(longer)) lines[lines.length - 1] = longer;
        else lines.push(piece);
      });
    }
    return lines;
  });
}
