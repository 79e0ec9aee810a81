import { Refusal } from '../../core/refusal';
import { itemLabels, knownLabels, tabledLabels } from './building/labels';
import { nameTitleColumns } from './building/titleColumns';
import { namedColumns } from './columns';
import { distinct, holdsNumbers, isKey } from './doubts/evidence';
import { homeOf, likeliest, mainEntry, pathOf, type Entry } from './files/entry';
import { foldFile, groupParts, isNeedless, isWithin, namedSlice } from './files/fileNames';
import type { InputFile } from './files/inputFile';
import { unpack, type FileSource } from './files/sources';
import { readingOf } from './formats';
import { LISTS_FORMAT } from './formats/lists';
import type { ReadOptions } from './options';
import { openTable, type Table } from './tables/table';

const nameOf = ({ parts }: Entry) => parts[0].name;
const entryOf = (parts: FileSource[]): Entry => ({ parts, use: 'unused' });
const dataIn = (entries: Entry[]) => entries.filter(({ use }) => use === 'data');

function setAside(entry: Entry, why: string): void {
  Object.assign(entry, {
    use: 'unused',
    reading: undefined,
    aside: true,
    reason: `${pathOf(entry)} ${why}.`,
  });
}

/** Decides each file's use from its name and first lines. A file that cannot be used gets a reason. */
export async function planFiles(files: InputFile[], options: ReadOptions): Promise<Entry[]> {
  const entries = groupParts(await unpack(files)).map(entryOf);
  const wanted = new Set(entries.filter((entry) => !options.skip?.includes(pathOf(entry))));
  const hasWhole = (fold: Entry) =>
    entries.some(
      (one) =>
        nameOf(one) === 'u.data' &&
        (wanted.has(one) || [...wanted].some((other) => homeOf(other) !== homeOf(fold))),
    );
  const opened: Entry[] = [];
  for (const entry of entries) {
    const [source] = entry.parts;
    if (!wanted.has(entry)) entry.reason = 'left out';
    else if (wanted.size > 1 && isNeedless(source)) entry.reason = 'not needed';
    else if (foldFile.test(source.name) && hasWhole(entry) && !isWithin(source, options.test))
      entry.use = 'fold';
    else opened.push(entry);
  }
  const { layout, separator, header, columns, ...general } = options;
  for (const entry of opened) await identify(entry, general, true);
  nameTitleColumns(opened, options);
  await findData(opened, general);
  const isSlice = ({ parts: [source] }: Entry) => isWithin(source, options.test) || !!namedSlice(source);
  setSideTablesAside(
    opened.filter((entry) => !isSlice(entry)),
    opened,
  );
  if ([layout, separator, header, columns].some((correction) => correction !== undefined))
    await correct(opened, options);
  // The short lists of a test file can pass for rows.
  else if (opened.some(({ reading }) => reading?.format === LISTS_FORMAT))
    for (const entry of opened.filter(
      (one) => isSlice(one) && !one.table?.header && (one.reading?.guessed ?? true),
    ))
      await identify(entry, { ...options, layout: 'lists' }, false);
  pickData(dataIn(opened), options.test);
  await setOrphansAside(entries, general);
  return [...entries, ...(await otherSheets(opened))];
}

/** The titles, attributes and folds that lie beside a dataset which is not used must join no other. */
async function setOrphansAside(entries: Entry[], options: ReadOptions): Promise<void> {
  const used = entries.filter(({ use }) => use === 'data' || use === 'test').map(homeOf);
  for (const entry of used.length ? entries : []) {
    const home = homeOf(entry);
    if (entry.reason !== 'left out' || used.some((one) => one.startsWith(home))) continue;
    const opened = { ...entry };
    await identify(opened, options, true);
    if (opened.use !== 'data' || isKey(opened.table!, 0)) continue;
    for (const other of entries.filter((one) => homeOf(one).startsWith(home) && one.reason !== 'left out'))
      Object.assign(other, { use: 'unused', labels: undefined, options: undefined, reason: 'not needed' });
  }
}

/** With nothing else to be the data, a row of numbers for each user is a matrix and not attributes. */
async function findData(entries: Entry[], options: ReadOptions): Promise<void> {
  for (const entry of mainEntry(entries) ? [] : entries) {
    if (entry.use !== 'attributes' || /^users?\d*\.|\.user$/.test(nameOf(entry))) continue;
    const asData = { ...entry };
    await identify(asData, options, false);
    if (asData.reading || asData.failure) Object.assign(entry, asData);
  }
}

/** A table that fits only by the position of its columns must not be joined to the data, nor open in its place. */
function setSideTablesAside(candidates: Entry[], all: Entry[]): void {
  const lead = likeliest(all);
  const { user, item1, winner, rating } = namedColumns(lead?.table?.header ?? []);
  const hasLead = (user ?? item1 ?? winner ?? rating) !== undefined;
  for (const entry of dataIn(candidates)) {
    const {
      table,
      reading,
      parts: [source],
    } = entry;
    if (!table || !reading?.guessed || reading.columns.item === undefined) continue;
    const others = dataIn(all).filter((other) => other !== entry);
    const oneRowEach = table.sample.length >= 5 && distinct(table, 0).length === table.sample.length;
    if (oneRowEach && others.some((other) => !other.reading?.guessed || !isKey(other.table!, 0))) {
      const titled =
        !holdsNumbers(table, 1) && !/user|customer|people/.test(source.name) && !sharesItems(table, others);
      entry.labels = titled ? itemLabels(table, reopener(source), true) : undefined;
      if (entry.labels) Object.assign(entry, { use: 'titles', reading: undefined });
      else setAside(entry, 'has one row for each id, and no header that says what they are');
    } else if (table.header && source.found) {
      const outdone =
        (hasLead && lead!.parts[0].size > source.size) ||
        others.some((other) => other.reading?.holds === 'pairs');
      if (outdone) setAside(entry, 'is unlike the main data');
    }
  }
}

function sharesItems(table: Table, others: Entry[]): boolean {
  const second = new Set(distinct(table, 1));
  return others.some((other) =>
    distinct(other.table!, other.reading?.columns.item ?? 1).some((id) => second.has(id)),
  );
}

/** Corrections are meant for the data, not for the titles or a second kind of data beside it. */
async function correct(entries: Entry[], options: ReadOptions): Promise<void> {
  const { reading: main, table } = mainEntry(entries) ?? likeliest(entries) ?? {};
  const meant = (entry: Entry) => {
    if (entry.labels) return entries.length === 1;
    if (entry.reading) return entry.reading.format === main?.format;
    return !entry.aside && (!entry.parts[0].found || (!main && entry.table?.width === table?.width));
  };
  for (const entry of entries.filter(meant)) await identify(entry, options, false);
}

/** Of the tables that could be data, marks the test set and sets aside those that another outranks. */
function pickData(tables: Entry[], test?: string): void {
  const calledTest = ({ parts }: Entry) => namedSlice(parts[0]) === 'test';
  const byName = test === undefined && !tables.every(calledTest);
  for (const entry of tables)
    if (byName ? calledTest(entry) : isWithin(entry.parts[0], test)) entry.use = 'test';
  const rest = dataIn(tables);
  const tests = tables.filter(({ use }) => use === 'test');
  const isAlike = ({ reading }: Entry) => rest.some((other) => other.reading?.format === reading?.format);
  const unlike = [
    ...rest.filter((one) => rest.some((other) => outranks(other, one))),
    ...(tests.some(isAlike) ? tests.filter((one) => !isAlike(one)) : []),
  ];
  for (const entry of unlike) setAside(entry, 'is unlike the main data');
}

/** Of two tables that could be data, whether the first is and the second is more likely tags, links or attributes. */
function outranks(one: Entry, other: Entry): boolean {
  const aside = ({ reading, parts }: Entry) =>
    Boolean(reading?.guessed) && /^(user|item|movie)s?\.\w+$/.test(parts[0].name);
  if (aside(one) !== aside(other)) return aside(other);
  if (one.reading?.holds === 'pairs' || other.reading?.holds === 'pairs') return false;
  // Ratings that lie elsewhere are a dataset of their own, as are any rows in another archive.
  const apart =
    other.reading?.holds === 'ratings' || [one, other].every((entry) => /\.zip\//i.test(pathOf(entry)));
  const [home, otherHome] = [one, other].map(homeOf);
  if (one.reading?.guessed || (apart && !home.startsWith(otherHome) && !otherHome.startsWith(home)))
    return false;
  return (
    Boolean(other.reading?.guessed) || (other.reading?.holds === 'likes' && one.reading?.holds !== 'likes')
  );
}

/** A workbook's other sheets may give titles and attributes, but never rows. */
async function otherSheets(entries: Entry[]): Promise<Entry[]> {
  const sheets = entries.flatMap(({ table, parts: [source] }) =>
    (table?.otherSheets ?? []).map((sheet) =>
      entryOf([
        {
          ...source,
          sheet,
          path: `${source.path}/${sheet}`,
          name: `${sheet.toLowerCase()}.xlsx`,
          found: true,
        },
      ]),
    ),
  );
  for (const entry of sheets) {
    await identify(entry, {}, true);
    if (!entry.labels) setAside(entry, 'is a sheet that holds neither titles nor attributes');
  }
  return sheets;
}

const reopener = (source: FileSource) => (encoding: string) => openTable(source, { encoding });

async function identify(entry: Entry, options: ReadOptions, mayLabel: boolean): Promise<void> {
  const [source] = entry.parts;
  Object.assign(entry, { use: 'unused', options, reading: undefined, reason: undefined, failure: undefined });
  try {
    const table = (entry.table = await openTable(source, options));
    entry.labels = knownLabels(table) ?? (mayLabel ? tabledLabels(table, reopener(source)) : undefined);
    entry.reading = entry.labels ? undefined : readingOf(table, options);
    entry.use = entry.labels?.use ?? (entry.reading ? 'data' : 'unused');
    if (entry.use === 'unused') entry.reason = `${source.path} ${whatIsLacking(table)}`;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    Object.assign(entry, { reason: error.message, failure: error });
  }
}

function whatIsLacking(table: Table): string {
  const { user, item, title, item1, winner } = namedColumns(table.header ?? []);
  const [pairs, items] = [(item1 ?? winner) !== undefined, (item ?? title) !== undefined];
  if (user === undefined && pairs) return 'holds comparisons, but no heading says whose they are.';
  if ((user === undefined) === items && !pairs)
    return `has no column of ${items ? 'users' : 'items'} that its headings name. If it has one, name the columns.`;
  const begins = (table.header ?? table.sample[0]).join(', ').slice(0, 60);
  return (
    `does not look like ratings or comparisons: it begins "${begins}". ` +
    'A table needs a column of users and one of items; if it has them, name the columns.'
  );
}
