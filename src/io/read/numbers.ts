import { Refusal } from '../../core/refusal';

export type DecimalMark = '.' | ',';

const plain = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** 1,234 and 1.234: a fraction in some countries, a whole number in others. */
const twoFaced = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const written = {
  '.': /^[+-]?(\d{1,3}([, '’]\d{3})+|\d*)(\.\d+)?(e[+-]?\d+)?$/i,
  ',': /^[+-]?(\d{1,3}([. '’]\d{3})+|\d*)(,\d+)?(e[+-]?\d+)?$/i,
};

/** The ways in which people and programs write "no value". */
export const isBlank = (text: string): boolean => /^(|-+|\?|n\/?a|nan|null|none|\\n|#.*[!?a])$/i.test(text);

/** What programs write for a missing id. It is stricter than `isBlank`, since Nan or None can be somebody's name. */
export const isNoId = (text: string): boolean =>
  /^(|NaN|nan|NA|N\/A|n\/a|NULL|null|\\N|#N\/A|#[A-Z/0]+[!?])$/.test(text);

export const isNumeric = (text: string): boolean => parseNumber(text, '.') !== undefined;

/** The decimal mark that a column's cells show, if they show one. */
export function decimalMark(cells: string[]): DecimalMark | undefined {
  for (const cell of cells) {
    const point = written['.'].test(cell);
    if (point !== written[','].test(cell)) return point ? '.' : ',';
  }
  return undefined;
}

/** A finite number, or undefined. `mark` only settles forms like 1,234; without it, that one is refused. */
export function parseNumber(text: string, mark?: DecimalMark): number | undefined {
  if (text.length === 1 && text >= '0' && text <= '9') return Number(text);
  let value: number;
  if (plain.test(text) && !(mark === ',' && twoFaced.test(text))) value = Number(text);
  else {
    const clean = text.normalize('NFKC').replace('−', '-');
    if (!mark && twoFaced.test(clean) && clean.includes(',')) throw twoReadings(text);
    const own = ([mark ?? '.', '.', ','] as const).find((candidate) => written[candidate].test(clean));
    if (!own || !/\d/.test(clean)) return undefined;
    value = Number(clean.replace(own === '.' ? /[, '’]/g : /[. '’]/g, '').replace(',', '.'));
  }
  return Number.isFinite(value) ? value : undefined;
}

const twoReadings = (text: string) =>
  new Refusal(
    `"${text}" may mean ${text.replace(',', '.')} or ${text.replace(/[.,]/, '')}. ` +
      'Choose the decimal mark, or save the numbers without thousands separators.',
  );

/** A parser for a column that begins with `cells`. */
export function numberReader(cells: string[], chosen?: DecimalMark): (text: string) => number | undefined {
  const mark = chosen ?? decimalMark(cells);
  // Beside whole numbers such as 250, and with no other fraction in sight, 1.234 is as likely a count.
  const doubtful = !mark && cells.some((cell) => /^\d{2,3}$/.test(cell) && Number(cell) > 10);
  return (text) => {
    if (doubtful && twoFaced.test(text)) throw twoReadings(text);
    return parseNumber(text, mark);
  };
}

/** Ids are text, but a column wholly of 12.0 or 1.2e+01 was whole numbers before a program made them floats. */
export function idReader(cells: string[]): (text: string) => string {
  const float = (text: string) => /^\d+\.\d+(e\+?\d+)?$/i.test(text) && Number.isSafeInteger(Number(text));
  const numeric = cells.filter(isNumeric);
  if (!numeric.length || !numeric.every(float)) return (text) => text;
  let [last, id] = ['', ''];
  return (text) => (text === last ? id : (id = float((last = text)) ? String(Number(text)) : text));
}
