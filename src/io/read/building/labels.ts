import { formatCount } from '../../../core/numbers';
import { genreList, priceReader, setAttributes, type Labels } from './attributes';
import { namedColumns, plainHeading } from '../columns';
import { freeColumns, headingOf, holdsNumbers, isKey, mayHoldIds } from '../doubts/evidence';
import { idReader, isNumeric } from '../tables/numbers';
import type { Separator } from '../options';
import type { FileSource } from '../files/sources';
import { sampleColumn, type Table } from '../tables/table';
import { eachTextRow, linesOf } from '../tables/text';

/** A file of titles, or of the users' or items' attributes. */
export interface LabelFile {
  use: 'titles' | 'attributes';
  /** The encoding that the format fixes. */
  encoding?: string;
  /** Gives what it assumed, if anything. */
  read(labels: Labels, encoding: string, itemIds: string[]): Promise<string | void>;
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

/** The flags that end each line of MovieLens 100K's `u.item`. */
const flaggedGenres = (
  "unknown,Action,Adventure,Animation,Children's,Comedy,Crime,Documentary,Drama,Fantasy,Film-Noir,Horror," +
  'Musical,Mystery,Romance,Sci-Fi,Thriller,War,Western'
).split(',');

/** Files without a header whose layout comes with their name, if their separator agrees. */
export function knownLabels({ source, separator, header, width, sample }: Table): LabelFile | undefined {
  const rows =
    (by: Separator, visit: (labels: Labels, cells: string[]) => void): LabelFile['read'] =>
    (labels, encoding) =>
      eachTextRow(source, by, encoding, (cells) => visit(labels, cells));
  const films = (by: Separator, genresOf: (rest: string[]) => string) =>
    rows(by, (labels, [id, title, ...rest]) => {
      labels.titles.set(id, title);
      setAttributes(labels.itemAttributes, id, { genres: genreList(genresOf(rest)) });
    });
  const { name } = source;
  if (name === 'u.item') {
    const read = films('|', (rest) => flaggedGenres.filter((_, at) => rest[3 + at] === '1').join('|'));
    return { use: 'titles', encoding: LATIN, read };
  }
  if (name === 'u.user') {
    const read = rows('|', (labels, [id, age, gender, occupation]) =>
      setAttributes(labels.attributes, id, { age, gender, occupation }),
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
  if (name === 'movies.dat') return { use: 'titles', read: films('::', ([genres = '']) => genres) };
  if (name !== 'users.dat') return undefined;
  const read = rows('::', (labels, [id, gender, age, job]) => {
    // MovieTweetings has a file of this name too, with nothing but Twitter ids.
    if (width === 5)
      setAttributes(labels.attributes, id, {
        age: ageBands[age] ?? age,
        gender,
        occupation: occupations[Number(job)] ?? job,
      });
  });
  return { use: 'attributes', read };
}

/** `id,year,title`, with bare commas in the title. In some copies a line with quotes is itself quoted. */
async function netflixTitles(source: FileSource, { titles }: Labels, encoding: string): Promise<void> {
  for await (const lines of linesOf(source, encoding)) {
    for (const line of lines) {
      const plain = line.startsWith('"') ? line.slice(1, -1).replaceAll('""', '"') : line;
      const [, id, year, title] = /^(\d+),([^,]*),(.*)/.exec(plain) ?? [];
      if (id) titles.set(id, isNumeric(year) ? `${title} (${year})` : title);
    }
  }
}

type Reopen = (encoding: string) => Promise<Table>;

function plainId({ header = [] }: Table): number | undefined {
  const at = header.map(plainHeading).indexOf('id');
  return at < 0 ? undefined : at;
}

/** Headings without RecBole's types. */
const namesOf = ({ header = [] }: Table) => header.map((name) => name.replace(/:(token|float)(_seq)?$/, ''));

/** Any other table that has one row for each user, or for each item. */
export function tabledLabels(table: Table, reopen: Reopen): LabelFile | undefined {
  const named = namedColumns(table.header ?? []);
  const plain = table.header?.map(plainHeading) ?? [];
  const user = named.user ?? (/user|customer|people/.test(table.source.name) ? plainId(table) : undefined);
  if (user === undefined) return itemLabels(table, reopen);
  if ((named.item ?? named.item1 ?? named.winner) !== undefined || !isKey(table, user)) return undefined;
  const names = namesOf(table);
  const kept = [...names.keys()].filter((at) => at !== user && names[at] && !personal.test(plain[at]));
  const idOf = idReader(sampleColumn(table, user));
  return {
    use: 'attributes',
    read: async ({ attributes }, encoding) =>
      (await reopen(encoding)).each((cells) =>
        setAttributes(
          attributes,
          idOf(cells[user] ?? ''),
          Object.fromEntries(kept.map((at) => [names[at], cells[at]])),
        ),
      ),
  };
}

/** `titled` says that the second column holds titles, though no heading or file name may. */
export function itemLabels(table: Table, reopen: Reopen, titled = false): LabelFile | undefined {
  const { header, source, width, sample } = table;
  const named = namedColumns(header ?? []);
  const byName =
    !header &&
    /item|movie|title|name/.test(source.name) &&
    !/rating|user/.test(source.name) &&
    !sampleColumn(table, 1).every(isNumeric);
  // Beside an id, as in `id,label` or `id,movie`, the one column of words that tell the items apart.
  const id = plainId(table) ?? named.item;
  const [words, ...more] = (
    id === undefined ? [] : freeColumns(table, { ...named, rating: undefined, item: id })
  ).filter(
    (at) =>
      isKey(table, at) &&
      !holdsNumbers(table, at) &&
      mayHoldIds(table, at) &&
      !/(id|url|link|image|code|sku|isbn|asin)$/.test(headingOf(table, at)),
  );
  const title = named.title ?? (byName || titled ? 1 : more.length ? undefined : words);
  const ids = [named.item, plainId(table)].filter((at): at is number => at !== undefined && at !== title);
  // With ratings and no ids, it is one person's diary.
  if (!ids.length && named.rating !== undefined) return undefined;
  const keys = (ids.length ? ids : [title === 0 ? 1 : 0]).filter((at) => isKey(table, at));
  const describes =
    title ?? named.item ?? (ids.length ? (named.genres ?? named.category ?? named.price) : undefined);
  if (describes === undefined || !keys.length || (named.item1 ?? named.winner) !== undefined)
    return undefined;

  const year = header?.findIndex((name) => /^(release)?year$/.test(plainHeading(name))) ?? -1;
  const titleOf = (cells: string[], at: number) => {
    // Cells past the table's width are the pieces of a title with bare commas.
    const text = cells.slice(at, at + 1 + Math.max(0, cells.length - width)).join(`${table.separator} `);
    return /^\d{4}$/.test(cells[year]) && !text.includes(cells[year]) ? `${text} (${cells[year]})` : text;
  };
  const attributes = namesOf(table).flatMap((name, at) => {
    const cells = sampleColumn(table, at);
    const spaced = header![at].endsWith(':token_seq');
    if (at === named.genres || (spaced && name === 'class'))
      return {
        name: 'genres',
        at,
        clean: (text: string) => genreList(spaced ? text.replaceAll(' ', '|') : text),
      };
    if (at === named.price) return { name: 'price', at, clean: priceReader(cells) };
    const groups = name && at !== title && new Set(cells).size <= sample.length / 2;
    return at === named.category || groups
      ? { name: at === named.category ? 'category' : name, at, clean: String }
      : [];
  });

  const read: LabelFile['read'] = async (labels, encoding, itemIds) => {
    const whole = await reopen(encoding);
    // Of two columns of ids, the one to join on is the one that has more of the dataset's items.
    const wanted = new Set(itemIds);
    const joins = keys.map((at) => ({ at, idOf: idReader(sampleColumn(table, at)), hits: 0 }));
    if (joins.length > 1)
      await whole.each((cells) =>
        joins.forEach((join) => (join.hits += Number(wanted.has(join.idOf(cells[join.at] ?? ''))))),
      );
    const [key] = joins.sort((a, b) => b.hits - a.hits);
    await whole.each((cells) => {
      const id = key.idOf(cells[key.at] ?? '');
      if (!wanted.has(id)) return;
      if (title !== undefined) labels.titles.set(id, titleOf(cells, title));
      const shift = (at: number) =>
        title !== undefined && at > title ? Math.max(0, cells.length - width) : 0;
      for (const { name, at, clean } of attributes)
        setAttributes(labels.itemAttributes, id, { [name]: clean(cells[at + shift(at)] ?? '') });
    });
    if (joins.length > 1)
      return `${source.path} is joined by "${header![key.at]}", which has ${formatCount(key.hits)} of the items.`;
    if (!header || named.title !== title) return `${source.path} is read as ids and their titles.`;
  };
  return { use: title === undefined ? 'attributes' : 'titles', read };
}
