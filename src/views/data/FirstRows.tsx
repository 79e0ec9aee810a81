import type { ReactNode } from 'react';
import { baseName } from '../../io/read/files/inputFile';
import { Table } from '../shared/Table';
import css from './data.module.css';

/** The first rows of a file, under one heading for each column. */
export function FirstRows({
  path,
  headings,
  rows,
}: {
  path: string;
  headings: ReactNode[];
  rows: string[][];
}) {
  const columns = headings.map((head, at) => ({
    key: String(at),
    title: `Column ${at + 1}`,
    head,
    words: true,
    value: (cells: string[]) => cells[at] ?? '',
  }));
  return (
    <Table label={`First rows of ${baseName(path)}`} className={css.preview} columns={columns} rows={rows} />
  );
}
