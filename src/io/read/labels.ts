import type { Labels } from './buildDataset';
import { namedColumns, plainHeading } from './columns';
import { idReader, isBlank, isNumeric } from './numbers';
import type { Separator } from './options';
import type { Source } from './sources';
import { sampleColumn, type Table } from './table';
import { eachTextRow, linesOf } from './text';

/** A file of titles or of user attributes. */
export interface LabelFile {
  use: 'titles' | 'attributes';
  /** The encoding that the format fixes. */
  encoding?: string;
  read(labels: Labels, encoding: string): Promise<void>;
}

export const LATIN = 'windows-1252';

const ageBands: Record<string, string> = {
  1: 'under 18',
  18: '18–24',
  25: '25–34',
  35: '35–44',
  45: '45–49',
  50: '50–55',
  56: '56+',
};
const occupations = (
  'other,academic/educator,artist,clerical/admin,college/grad student,customer service,doctor/health care,' +
  'executive/managerial,farmer,homemaker,K-12 student,lawyer,programmer,retired,sales/marketing,scientist,' +
  'self-employed,technician/engineer,tradesman/craftsman,unemployed,writer'
).split(',');

/** Columns that locate a person and group nobody. */
const personal = /zip|postcode|postal|email|phone|address/;

function setAttributes(
  { attributes }: Labels,
  user: string,
  values: Record<string, string | undefined>,
): void {
  for (const [name, value = ''] of Object.entries(values)) {
    if (!attributes.has(name)) attributes.set(name, new Map());
    if (!isBlank(value) || /^none$/i.test(value)) attributes.get(name)?.set(user, value);
  }
}

/** Files without a header whose layout comes with their name, if their separator agrees. */
export function knownLabels({ source, separator, header, width, sample }: Table): LabelFile | undefined {
  const rows =
    (by: Separator, visit: (labels: Labels, cells: string[]) => void): LabelFile['read'] =>
    (labels, encoding) =>
      eachTextRow(source, by, encoding, (cells) => visit(labels, cells));
  const titles = (by: Separator) => rows(by, (labels, [id, title]) => labels.titles.set(id, title));
  const { name } = source;
  if (name === 'u.item') return { use: 'titles', encoding: LATIN, read: titles('|') };
  if (name === 'u.user') {
    const read = rows('|', (labels, [id, age, gender, occupation]) =>
      setAttributes(labels, id, { age, gender, occupation }),
    );
    return { use: 'attributes', read };
  }
  if (/^movie_titles\.(csv|txt)$/.test(name) && isNumeric(sample[0]?.[1] ?? '') && !header) {
    return {
      use: 'titles',
      encoding: LATIN,
      read: (labels, encoding) => netflixTitles(source, labels, encoding),
    };
  }
  if (separator !== '::') return undefined;
  if (name === 'movies.dat') return { use: 'titles', read: titles('::') };
  if (name !== 'users.dat') return undefined;
  const read = rows('::', (labels, [id, gender, age, job]) => {
    // MovieTweetings has a file of this name too, with nothing but Twitter ids.
    if (width === 5)
      setAttributes(labels, id, {
        age: ageBands[age] ?? age,
        gender,
        occupation: occupations[Number(job)] ?? job,
      });
  });
  return { use: 'attributes', read };
}

/** `id,year,title`, with bare commas in the title. In some copies a line with quotes is itself quoted. */
async function netflixTitles(source: Source, { titles }: Labels, encoding: string): Promise<void> {
  for await (const lines of linesOf(source, encoding)) {
    for (const line of lines) {
      const plain = line.startsWith('"') ? line.slice(1, -1).replaceAll('""', '"') : line;
      const [, id, year, title] = /^(\d+),([^,]*),(.*)/.exec(plain) ?? [];
      if (id) titles.set(id, isNumeric(year) ? `${title} (${year})` : title);
    }
  }
}

/** Any other table that has items but no users, or users but no items. */
export function tabledLabels(
  table: Table,
  reopen: (encoding: string) => Promise<Table>,
): LabelFile | undefined {
  const { header, source, width } = table;
  const named = namedColumns(header ?? []);
  const plain = header?.map(plainHeading) ?? [];
  const anyId = plain.includes('id') ? plain.indexOf('id') : undefined;
  const reader = (
    key: number,
    visit: (labels: Labels, id: string, cells: string[]) => void,
  ): LabelFile['read'] => {
    const idOf = idReader(sampleColumn(table, key));
    return async (labels, encoding) =>
      (await reopen(encoding)).each((cells) => visit(labels, idOf(cells[key] ?? ''), cells));
  };

  const isKey = (at: number) => new Set(sampleColumn(table, at)).size >= 0.9 * table.sample.length;

  const user = named.user ?? (/user|customer|people/.test(source.name) ? anyId : undefined);
  if (header && user !== undefined) {
    if ((named.item ?? named.item1 ?? named.winner) !== undefined || !isKey(user)) return undefined;
    const names = header.map((name) => name.replace(/:(token|float)(_seq)?$/, ''));
    const kept = [...names.keys()].filter((at) => at !== user && names[at] && !personal.test(plain[at]));
    const values = (cells: string[]) => Object.fromEntries(kept.map((at) => [names[at], cells[at]]));
    return {
      use: 'attributes',
      read: reader(user, (labels, id, cells) => setAttributes(labels, id, values(cells))),
    };
  }

  const byName =
    !header &&
    /item|movie|title|name/.test(source.name) &&
    !/rating|user/.test(source.name) &&
    !sampleColumn(table, 1).every(isNumeric);
  const title = named.title ?? (byName ? 1 : undefined);
  const key = named.item ?? anyId ?? (title === 0 ? 1 : 0);
  if (title === undefined || !isKey(key)) return undefined;
  const year = plain.findIndex((name) => /^(release)?year$/.test(name));
  const read = reader(key, ({ titles }, id, cells) => {
    // Cells past the table's width are the pieces of a title with bare commas.
    const text = cells
      .slice(title, title + 1 + Math.max(0, cells.length - width))
      .join(`${table.separator} `);
    titles.set(
      id,
      /^\d{4}$/.test(cells[year]) && !text.includes(cells[year]) ? `${text} (${cells[year]})` : text,
    );
  });
  return { use: 'titles', read };
}
