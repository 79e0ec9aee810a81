import { use } from 'react';
import { toCsv, toLatex, toMarkdown, type DataTable } from '../../io/write/table';
import { download } from './download';
import { Stale } from './stale';

const formats = [
  { label: 'CSV', extension: 'csv', write: toCsv },
  { label: 'Markdown', extension: 'md', write: toMarkdown },
  { label: 'LaTeX', extension: 'tex', write: toLatex },
];

interface TableExportProps {
  /** The file's name, without its extension. */
  name: string;
  /** The table as it is shown, or with `exact` its numbers in full, for CSV. */
  table: (exact: boolean) => DataTable;
}

export function TableExport({ name, table }: TableExportProps) {
  const stale = use(Stale);
  return (
    <div className="row" role="group" aria-label={`Export ${name}`}>
      {formats.map(({ label, extension, write }) => (
        <button
          key={label}
          type="button"
          className="quiet"
          disabled={stale}
          onClick={() => download(`${name}.${extension}`, write(table(extension === 'csv')))}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
