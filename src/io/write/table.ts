import Papa from 'papaparse';
import { isWords, type DataTable } from '../../core/dataTable';

/** Text that a spreadsheet would run as a formula. A plain signed number is safe, and may be an id. */
export const formula = /^(?![+-]\d+(\.\d+)?$)[=+\-@\t\r]/;

export const toCsv = ({ columns, rows }: DataTable): string =>
  `${Papa.unparse([columns, ...rows], { newline: '\n', escapeFormulae: formula })}\n`;

const lines = ({ columns, rows }: DataTable, escape: (text: string) => string) =>
  [columns, ...rows].map((row) => row.map((cell) => escape(String(cell).replace(/\s+/g, ' '))));

const isLeft = ({ rows }: DataTable, column: number) => !column || isWords(rows, column);

/** Columns padded to line up: words to the left, and numbers to the right. */
export function toText(table: DataTable): string {
  const left = table.columns.map((_, column) => isLeft(table, column));
  const cells = lines(table, (text) => text);
  const widths = table.columns.map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const pad = (text: string, column: number) =>
    left[column] ? text.padEnd(widths[column]) : text.padStart(widths[column]);
  return [...cells.map((row) => row.map(pad).join('  ').trimEnd()), ...(table.note ? [table.note] : [])].join(
    '\n',
  );
}

export function toMarkdown(table: DataTable): string {
  const escape = (text: string) => text.replace(/[\\`*_|<>[\]&~$]/g, '\\$&');
  const [head, ...body] = lines(table, escape);
  const rule = head.map((_, column) => (column ? '---:' : '---'));
  const note = table.note ? `\n${escape(table.note)}\n` : '';
  return [head, rule, ...body].map((row) => `| ${row.join(' | ')} |\n`).join('') + note;
}

const latex: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '[': '{[}',
  '*': '{*}',
  '−': '$-$',
  '±': '$\\pm$',
  '†': '\\dag{}',
  α: '$\\alpha$',
  '"': "''",
  '-': '-{}',
  '\n': '\\par\n',
  μ: '$\\mu$',
  σ: '$\\sigma$',
};

/** A `tabular` that needs the booktabs package. */
export function toLatex(table: DataTable): string {
  const escape = (text: string) =>
    text.replace(/[&%$#_{}\\~^<>|[*−±†αμσ"\n]|-(?=-)/g, (sign) => latex[sign] ?? `\\${sign}`);
  const [head, ...body] = lines(table, escape).map((row) => `${row.join(' & ')} \\\\`);
  const alignment = table.columns.map((_, column) => (isLeft(table, column) ? 'l' : 'r')).join('');
  return [
    `\\begin{tabular}{${alignment}}`,
    '\\toprule',
    head,
    '\\midrule',
    ...body,
    '\\bottomrule',
    '\\end{tabular}\n',
    ...(table.note ? [`\\smallskip{\\footnotesize ${escape(table.note)}\\par}\n`] : []),
  ].join('\n');
}
