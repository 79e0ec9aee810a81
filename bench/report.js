export const reportHeading = '| Work | Measured | Target |\n| --- | --: | --- |';

/** Prints a row under `reportHeading`; a target is an upper limit. */
export function report(work, value, unit, target) {
  const verdict = target ? `≤ ${target} ${unit}: ${value <= target ? 'met' : 'missed'}` : '';
  console.log(
    `| ${work} | ${value.toFixed(value < 10 && !Number.isInteger(value) ? 2 : 0)} ${unit} | ${verdict} |`,
  );
}

export const secondsSince = (start) => (performance.now() - start) / 1000;
