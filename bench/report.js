export const reportHeading = '| Work | Measured | Base |\n| --- | --: | --: |';

const write = (value, unit) => `${value.toFixed(value < 10 && !Number.isInteger(value) ? 2 : 0)} ${unit}`;

/** Prints a row under `reportHeading`, with the earlier release's figure if it was timed too. */
export function report(work, unit, value, base) {
  const beside =
    base === undefined ? '' : `${write(base, unit)}${base ? ` (${(value / base).toFixed(2)})` : ''}`;
  console.log(`| ${work} | ${write(value, unit)} | ${beside} |`);
}

export const secondsSince = (start) => (performance.now() - start) / 1000;

export function printTable(columns, rows) {
  for (const row of [columns, columns.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
  console.log();
}
