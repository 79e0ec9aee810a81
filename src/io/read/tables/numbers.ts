import { Unsettled } from '../doubts/question';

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
  new Unsettled(
    'decimal',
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

const floatForm = /^(\d+)\.(\d+)(?:e\+?(\d+))?$/i;

/** Ids are text, but where every number in a column is whole, 12.0 and 1.2e+01 are a program's ways to write 12. */
export function idReader(cells: string[]): (text: string) => string {
  const numbers = cells.filter(isNumeric);
  const floats = numbers.filter((cell) => floatForm.test(cell));
  // Among titles, "2.0" and "300" are words.
  const numeric =
    numbers.length > cells.length / 2 || (floats.length > 0 && floats.length === numbers.length);
  if (!numeric || !floats.every((cell) => Number.isInteger(Number(cell)))) return (text) => text;
  const whole = (text: string) => {
    const [, digits, fraction = '1', exponent] = floatForm.exec(text) ?? [];
    if (exponent) return Number.isSafeInteger(Number(text)) ? String(Number(text)) : text;
    return Number(fraction) ? text : digits;
  };
  let [last, id] = ['', ''];
  return (text) => (text === last ? id : text.includes('.') ? (id = whole((last = text))) : text);
}

/** Why a cell is no id, if it is none. A spreadsheet rounds numbers of 12 digits or more, as in 7.65612E+16. */
export function idFault(text: string, what: string): string | undefined {
  if (isNoId(text)) return `no ${what}`;
  const [, , fraction, exponent] = (text[1] === '.' && floatForm.exec(text)) || [];
  const rounded =
    Number(exponent) >= 11 && (fraction.length < Number(exponent) || !Number.isSafeInteger(Number(text)));
  return rounded ? `the ${what} "${text}" has lost its last digits; export the ids as text` : undefined;
}
