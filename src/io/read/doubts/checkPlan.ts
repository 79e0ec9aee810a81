import { Refusal } from '../../../core/refusal';
import { namedColumns } from '../columns';
import { checkReading, severalDatasets, unnamed, unsettled } from './doubts';
import { homeOf, isUnread, likeliest, mainEntry, pathOf, type Entry } from '../files/entry';
import { isWithin, namedSlice } from '../files/fileNames';
import type { ReadOptions } from '../options';
import { Unsettled } from './question';

const holdsPairs = ({ reading }: Entry) => reading?.holds === 'pairs';

/** Gives the main entry. Refuses a plan that has no data or loses a file that was asked for, and asks about one in doubt. */
export function checkPlan(entries: Entry[], options: ReadOptions): Entry {
  const { test, where } = options;
  if (entries.some((entry) => /(user|item)Factors[\\/]/.test(pathOf(entry)))) {
    throw new Refusal(
      'These files hold a model. Open the dataset that it was trained on, then import them as a model.',
    );
  }
  const main = mainEntry(entries);
  const unread = entries.filter(isUnread);
  const askedFor = ({ failure, aside, parts: [source] }: Entry) =>
    (failure && !source.found) ||
    (!aside && (test === undefined ? namedSlice(source) === 'test' : isWithin(source, test)));
  const lost = main ? unread.find(askedFor) : (likeliest(entries) ?? unread[0]);
  if (lost?.failure instanceof Unsettled) throw unsettled(lost.failure, entries);
  if (lost)
    throw (
      lost.failure ?? (lost.table && !main ? unnamed(lost.reason!, lost.table) : new Refusal(lost.reason))
    );
  if (!main) throw noData(entries);

  const data = entries.filter(({ use }) => use === 'data');
  checkAlternatives(data.filter(holdsPairs), options);
  checkAlternatives(
    data.filter((entry) => !holdsPairs(entry)),
    options,
  );
  const tests = entries.filter(({ use }) => use === 'test');
  if (test !== undefined && !tests.length)
    throw new Refusal(`The test file ${test} is not among the data files.`);
  const unlike = tests.find(
    (entry) =>
      holdsPairs(entry) !== holdsPairs(main) ||
      (entry.reading?.holds === 'likes' && main.reading?.holds !== 'likes'),
  );
  if (unlike)
    throw new Refusal(
      `The test file ${pathOf(unlike)} holds ${unlike.reading?.holds}, unlike the data to train on.`,
    );
  if (where && !main.table?.header?.includes(where.split('=')[0]))
    throw new Refusal(`${pathOf(main)} has no column headed "${where.split('=')[0]}" to pick rows by.`);
  for (const { table, reading, options: own = options } of [
    main,
    ...data.filter((entry) => holdsPairs(entry) !== holdsPairs(main)),
  ])
    checkReading({ table: table!, reading: reading!, options: own });
  return main;
}

function noData(entries: Entry[]): Refusal {
  const labels = entries.find((entry) => entry.labels);
  if (!labels?.table) return new Refusal('There is no file of ratings or comparisons to train on.');
  const { user, rating, count } = namedColumns(labels.table.header ?? []);
  if (user !== undefined || (rating ?? count) === undefined)
    return new Refusal(`${pathOf(labels)} holds only ${labels.use}. Open it together with the ratings.`);
  return unnamed(
    `${pathOf(labels)} has no column of users. It may be one person's ratings, and recommending needs those of many.`,
    labels.table,
  );
}

/** Tables are joined only if they hold the same kind of value, and were picked together from one place or have the same headings. */
function checkAlternatives(tables: Entry[], options: ReadOptions): void {
  const whole = tables.filter(({ parts }) => namedSlice(parts[0]) !== 'validation');
  const mixed = new Set(tables.map(({ reading }) => reading?.holds)).size > 1;
  const differ = (key: (entry: Entry) => unknown) => new Set(whole.map(key)).size > 1;
  const apart = differ(homeOf) && differ(({ table }) => table?.header?.toSorted().join() ?? table?.separator);
  if (mixed || (!options.join && whole.length > 1 && (apart || whole.some(({ parts }) => parts[0].found))))
    throw severalDatasets(tables, options, !mixed);
}
