import { version } from '../../package.json';
import { readOptionsIn } from '../api/files';
import { open } from '../api/open';
import { formatCount } from '../core/numbers';
import { describeSkip } from '../io/read/doubts/warnings';
import { separators } from '../io/read/options';
import type { FileReport } from '../io/read/report';
import { portraitJson } from '../reports/portrait';
import { printable, warn } from './output';

/** What `tangency inspect` prints: how the files were read, and what they hold. */
export async function inspect(paths: string[], flags: { json?: boolean }): Promise<string> {
  const options = readOptionsIn(flags);
  const { dataset, report, warnings } = await open(paths, options);
  warnings.forEach(warn);
  const { name, family, fingerprint } = dataset;
  const folds = Object.keys(dataset.folds);
  const attributes = dataset.attributes.map((attribute) => attribute.name);
  const itemAttributes = dataset.itemAttributes?.map((attribute) => attribute.name) ?? [];
  const times = dataset.time !== undefined;
  if (flags.json) {
    return JSON.stringify(
      {
        name,
        family,
        ...report,
        times,
        portrait: portraitJson(dataset),
        folds,
        attributes,
        itemAttributes,
        fingerprint,
        settings: options,
        version,
      },
      null,
      2,
    );
  }

  const { feedback, rows, events, kinds = {}, users, items, min, max, mean, example, filtered } = report;
  const graded = feedback === 'ratings' || feedback === 'counts';
  const facts = [
    [
      'Holds',
      `${formatCount(rows)} ${feedback === 'pairs' ? 'comparisons' : feedback}${times ? ', with times' : ''}`,
    ],
    ['Events', dataset.events && formatCount(events)],
    [
      'Kinds',
      Object.entries(kinds)
        .map(([kind, count]) => `${kind} ${formatCount(count)}`)
        .join(', '),
    ],
    ['Times', report.from && `${report.from} to ${report.to}`],
    ['Users', formatCount(users)],
    ['Items', formatCount(items)],
    ['Values', graded && `${min} to ${max}, mean ${mean.toFixed(4)}`],
    ['Example', example],
    [
      'Beside them',
      feedback === 'pairs' &&
        dataset.ratings.item.length &&
        `${formatCount(dataset.ratings.item.length)} ratings`,
    ],
    ['Filtered out', filtered && formatCount(filtered)],
    ['Folds', folds.join(', ')],
    ['Of users', attributes.join(', ')],
    ['Of items', itemAttributes.join(', ')],
    ['Fingerprint', fingerprint],
  ];
  const lines = [
    name,
    ...facts.flatMap(([label, value]) => (value ? `  ${String(label).padEnd(14)}${value}` : [])),
    '',
    'Files',
    ...report.files.filter(({ use }) => use !== 'fold').flatMap(describe),
    ...(report.skipped
      ? ['', 'Skipped', ...report.skippedRows.slice(0, 5).map((row) => `  ${describeSkip(row)}`)]
      : []),
  ];
  return printable(lines.join('\n'));
}

function describe({
  path,
  parts,
  use,
  format,
  separator,
  encoding,
  header,
  columns = [],
}: FileReport): string[] {
  const title = `  ${use.padEnd(14)}${path}${parts > 1 ? ` and ${formatCount(parts - 1)} more parts` : ''}`;
  if (use !== 'data' && use !== 'test') return [title];
  const how = [
    format,
    separator && `separator: ${separators[separator]}`,
    header ? 'header' : 'no header',
    encoding,
  ];
  const roles =
    columns.some((role) => role !== '-') && `columns: ${columns.join(', ').replace(/(, -)+$/, '')}`;
  return [
    title,
    ...[how.filter(Boolean).join('; '), roles].flatMap((line) => (line ? ' '.repeat(16) + line : [])),
  ];
}
