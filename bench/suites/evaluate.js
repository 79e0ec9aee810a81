import { evaluate } from '../command.js';
import { report, reportHeading, secondsSince } from '../report.js';

/** How long the whole command takes with its defaults. */
export function run({ dataPath }) {
  console.log(reportHeading);
  for (const [name, file, target] of [
    ['ML-100K', 'ml-100k.zip', 30],
    ['ML-1M', 'ml-1m.zip', 240],
  ]) {
    const start = performance.now();
    evaluate(dataPath(file));
    report(`\`tangency evaluate\` on ${name}`, secondsSince(start), 's', target);
  }
}
