import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { toCsv, toLatex, toMarkdown } from './table';

const tableOf = (...cells) => ({ columns: ['Title', 'Value'], rows: cells.map((cell) => [cell, -0.5]) });
const readBack = (cell) => Papa.parse(toCsv(tableOf(cell))).data[1];

test.each(['=1+1', '+1+cmd', '-2+3', '@SUM(A1)', '\t=1', '=1\n2'])(
  '%j stays text in a spreadsheet',
  (cell) => {
    expect(readBack(cell)).toEqual([`'${cell}`, '-0.5']);
  },
);

test.each(['Tom & <Jerry>', 'a, "b"\nc', 'Amélie', '007'])('%j survives CSV unchanged', (cell) => {
  expect(readBack(cell)).toEqual([cell, '-0.5']);
});

test('markup in a cell is escaped in Markdown and LaTeX', () => {
  expect(toMarkdown(tableOf('a|b <i>*c*')).split('\n')[2]).toBe(String.raw`| a\|b \<i\>\*c\* | -0.5 |`);
  expect(toLatex(tableOf(String.raw`5% & \input{x}_1`))).toContain(
    String.raw`5\% \& \textbackslash{}input\{x\}\_1 & `,
  );
});
