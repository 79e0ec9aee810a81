import { fontName } from '../parts/look';
import { loadFonts, subsetFont } from './fonts';

/** Markup that any XML parser takes: XML forbids most control codes, and a title may hold them. Accents are composed, as PDF needs. */
export const wellFormed = (markup: string): string =>
  markup.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ').replace(/(?<=>)[^<]+/g, (text) => text.normalize());

/** CSS that holds the glyphs of Inter which some markup uses. */
export async function fontFaces(markup: string): Promise<string> {
  // Entities stand for these five.
  const text = `${markup}<>&"'`;
  const faces = await Promise.all(
    (await loadFonts()).map(
      async ({ weight, base64 }) =>
        `@font-face{font-family:'${fontName}';font-weight:${weight};src:url(data:font/ttf;base64,${await subsetFont(base64, text)})}`,
    ),
  );
  return faces.join('');
}

/** A `Sheet`'s markup as an SVG file, with the glyphs that it uses inside. */
export async function standAlone(markup: string): Promise<string> {
  const svg = wellFormed(markup);
  // Otherwise a browser rounds the widths of small type to whole pixels.
  const style = `<style>${await fontFaces(svg)}text{text-rendering:geometricPrecision}</style>`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n${svg.replace('>', `>${style}`)}\n`;
}
