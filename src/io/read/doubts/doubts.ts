import { asWritten } from '../../write/float32';
import { counted, formatCount } from '../../../core/numbers';
import { namedColumns, rolesOf, type ColumnRole, type Columns } from '../columns';
import { pathOf, type Entry } from '../files/entry';
import {
  columnsOf,
  countsRows,
  describes,
  distinct,
  freeColumns,
  headingOf,
  holdsGroups,
  holdsNumbers,
  holdsUnixTimes,
  holdsLikeOrDislike,
  idColumns,
  mayHoldIds,
  timeColumns,
  variesWithin,
} from './evidence';
import type { Reading } from '../formats/format';
import { MATRIX_FORMAT, mixesScales } from '../formats/matrix';
import { strayCode } from '../formats/missingCode';
import { ratingColumns } from '../formats/ratingRows';
import { rankedCells } from '../formats/rankings';
import type { ReadOptions } from '../options';
import { Ambiguity, choice, excerptOf, type ReadingChoice, type Unsettled } from './question';
import { sampleColumn, type Table } from '../tables/table';

// Every reason to ask the user. A doubt is silent once an option settles it.

type Choices = ReadingChoice<ReadOptions>[];
type Doubt<Seen> = (seen: Seen) => [cause: string, choices: Choices] | false | undefined;

/** A reading, before its rows are read. */
export interface Planned {
  table: Table;
  reading: Reading;
  options: ReadOptions;
}

/** The same afterwards. `values` are the ratings; they are absent if options or headings say what they measure. */
export interface Counted extends Planned {
  rows: number;
  users: number;
  items: number;
  values?: Float32Array;
}

const nameOf = ({ header }: Table, at: number) => (header?.[at] ? `"${header[at]}"` : `column ${at + 1}`);
const sentence = (text: string) => text[0].toUpperCase() + text.slice(1);
const sizeOf = (users: number, items: number) => `${counted(users, 'user')}, ${counted(items, 'item')}`;

/** A choice of roles, with the users and items that it gives in the rows at hand. */
function byColumns(table: Table, label: string, columns: Columns, size?: string): ReadingChoice<ReadOptions> {
  const { user, item, item1 = item, item2, winner = item1, loser = item2 } = columns;
  const count = (...places: (number | undefined)[]) =>
    new Set(places.flatMap((at) => (at === undefined ? [] : distinct(table, at)))).size;
  const partly = table.top.length < 1000 ? '' : ' in the first rows';
  return choice(
    sentence(label),
    { columns: rolesOf(columns, table.header) },
    size ?? sizeOf(count(user), count(winner, loser)) + partly,
  );
}

/** The free columns that could hold ratings or counts. */
const gradeColumns = (table: Table, columns: Columns) =>
  freeColumns(table, columns).filter(
    (at) =>
      !/id$|^(year|month|day|hour|minute|second|age)$|(date|stamp)$|^(invoice|order)(no|number)?$/.test(
        headingOf(table, at),
      ) &&
      distinct(table, at).length > 1 &&
      !(table.sample.length >= 10 && countsRows(sampleColumn(table, at))) &&
      (holdsNumbers(table, at) || holdsLikeOrDislike(table, at)),
  );

const lacksValue = ({ rating, count, quantity }: Columns) => (rating ?? count ?? quantity) === undefined;

/** Ways to give a table its missing users or items. Ids repeat, and are neither dates nor fractions. */
function namings(table: Table, known: Columns): Choices {
  const ids = freeColumns(table, known).filter(
    (at) => mayHoldIds(table, at) && distinct(table, at).length > 1,
  );
  const pairs = (known.item1 ?? known.winner) !== undefined;
  const item = pairs ? undefined : (known.item ?? known.title);
  const repeats = (at: number) => distinct(table, at).length < table.sample.length;
  const [first, second] = repeats(ids[0]) || ids.length < 3 ? ids : ids.slice(1);
  const ways: Columns[] =
    pairs || item !== undefined
      ? ids.map((user) => ({ user }))
      : known.user !== undefined
        ? ids.map((at) => ({ item: at }))
        : second === undefined
          ? []
          : [
              { user: first, item: second },
              { user: second, item: first },
            ];
  const isPerson = ({ user = -1 }: Columns) =>
    /user|cust|account|(er|or|ant|ent)(id|name)?$/.test(headingOf(table, user));
  return ways
    .filter(({ user }) => user === undefined || repeats(user))
    .sort((a, b) => Number(isPerson(b)) - Number(isPerson(a)))
    .slice(0, 5)
    .flatMap((way) => {
      const columns = { ...known, ...way };
      const label = Object.entries(way)
        .map(([role, at]) => `${nameOf(table, at)} holds the ${role}s`)
        .join(' and ');
      const [grade] =
        !pairs && lacksValue(columns) && known.kind === undefined ? gradeColumns(table, columns) : [];
      if (grade === undefined) return byColumns(table, label, columns);
      const role = holdsGroups(table, grade) ? 'rating' : 'count';
      return [
        byColumns(table, `${label}, with ${role}s in ${nameOf(table, grade)}`, { ...columns, [role]: grade }),
        byColumns(table, `${label}, and every row is a like`, columns),
      ];
    });
}

const aMarket: Doubt<Planned> = ({ table, reading }) => {
  const [count, ...rest] = table.top.map(({ cells }) => cells);
  const assets = count.length === 1 ? Number(count[0]) : 0;
  return (
    Boolean(reading.guessed) &&
    rest.findIndex(({ length }) => length !== 2) === assets &&
    assets > 1 && [
      `looks like a market of ${assets} assets: their means and deviations, then their correlations. ` +
        'Open it in the sandbox under Learn, or with "tangency market".',
      [choice('Read it as ratings all the same', { columns: rolesOf(reading.columns) })],
    ]
  );
};

const notMatrix: Doubt<Planned> = ({ table, reading, options }) => {
  if (reading.format !== MATRIX_FORMAT || options.layout) return undefined;
  const matrix = choice<ReadOptions>('Each column is an item, and each cell a rating', { layout: 'matrix' });
  const rows = rankedCells(table);
  if (
    !table.header &&
    rows.length > 2 &&
    rows.every((cells) => new Set(cells).size === cells.length && /^\d+$/.test(cells.join('')))
  ) {
    const items = new Set(rows.flat()).size;
    return [
      'has no value twice in any row, which is unlike ratings. Its rows may list items.',
      [
        choice('Each row ranks items, best first', { layout: 'rankings' }, `${formatCount(items)} items`),
        choice('Each row is a user and the items that they liked', { layout: 'lists' }),
        matrix,
      ],
    ];
  }
  return (
    mixesScales(table) && [
      'could be a matrix, but its columns are not on one scale.',
      [...namings(table, {}), matrix],
    ]
  );
};

const whichItem: Doubt<Planned> = ({ table, reading: { columns } }) => {
  const { item, title } = columns;
  if (item === undefined || item !== title) return undefined;
  const others = idColumns(table, columns).filter(
    (at) => variesWithin(table, [item], at) || variesWithin(table, [at], item),
  );
  return (
    others.length > 0 && [
      'has no column called "item", and several could hold the items.',
      [item, ...others].map((at) =>
        byColumns(table, `${nameOf(table, at)} holds the items`, { ...columns, item: at, title: undefined }),
      ),
    ]
  );
};

/** Reading these rows as likes would turn every one-star rating into a recommendation. */
const whichValue: Doubt<Planned> = ({ table, reading: { columns }, options }) => {
  const { item, kind } = columns;
  const rates =
    kind === undefined || distinct(table, kind).some((name) => /^(rat(e|ing)|review)/i.test(name));
  if (item === undefined || !lacksValue(columns) || !rates || options.feedback) return undefined;
  const grades = gradeColumns(table, columns).slice(0, 3);
  const as = (at: number, role: ColumnRole, label: string) =>
    choice<ReadOptions>(sentence(`${nameOf(table, at)} ${label}`), {
      columns: rolesOf({ ...columns, [role]: at }, table.header),
    });
  return (
    grades.length > 0 && [
      `has no column called "rating". If ${grades.map((at) => nameOf(table, at)).join(' or ')} says how much an item was liked, the rows are not all likes.`,
      [
        ...grades.flatMap((at) =>
          holdsLikeOrDislike(table, at)
            ? as(at, 'rating', 'says whether the item was liked')
            : [as(at, 'rating', 'holds ratings'), as(at, 'count', 'holds counts, such as plays')],
        ),
        choice('Every row is a like', { feedback: 'likes' }),
      ],
    ]
  );
};

/** An item's average is the same for every user, and says nothing of their taste. */
const whichRating: Doubt<Planned> = ({ table, reading: { columns } }) => {
  const { item, rating } = columns;
  if (rating === undefined || !describes(table, item, rating)) return undefined;
  const own = gradeColumns(table, columns).filter((at) => variesWithin(table, [item!], at));
  return (
    own.length > 0 && [
      `has the same ${nameOf(table, rating)} for every user of an item, as an average would be.`,
      [...own, rating].map((at) =>
        byColumns(table, `${nameOf(table, at)} holds the ratings`, { ...columns, rating: at }),
      ),
    ]
  );
};

const whichTime: Doubt<Planned> = ({ table, reading: { columns } }) => {
  const times = timeColumns(table, { ...columns, time: undefined });
  return (
    columns.time !== undefined &&
    times.length > 1 && [
      'has several columns of times.',
      [...times, undefined].map((time) =>
        choice(
          time === undefined ? 'Use no times' : sentence(`${nameOf(table, time)} says when it happened`),
          {
            columns: rolesOf({ ...columns, time }, table.header),
          },
        ),
      ),
    ]
  );
};

const timeOrOutcome: Doubt<Planned> = ({ table, reading: { columns, guessed } }) => {
  const { user, item, rating, time } = columns;
  const fourth = guessed && time === 3 ? distinct(table, time).map(Number) : [];
  return (
    fourth.length > 1 &&
    fourth.every((number) => number <= 1) && [
      'may hold ratings (user, item, rating, time) or comparisons (user, item1, item2, outcome).',
      [
        byColumns(table, 'Comparisons', { user, item1: item, item2: rating, outcome: time }),
        byColumns(table, 'Ratings, with no times', { user, item, rating }),
      ],
    ]
  );
};

const whoWon: Doubt<Planned> = ({ table, reading: { columns } }) => {
  const { item1, outcome, margin, rating, winner } = columns;
  const free =
    item1 !== undefined && (outcome ?? margin ?? rating ?? winner) === undefined
      ? freeColumns(table, columns)
      : [];
  return (
    free.length > 0 && [
      `has no column called "outcome". Say whether ${nameOf(table, free[0])} tells which item won.`,
      [
        ...free.slice(0, 3).map((at) =>
          byColumns(table, `${nameOf(table, at)} tells which won`, {
            ...columns,
            [holdsNumbers(table, at) ? 'outcome' : 'winner']: at,
          }),
        ),
        byColumns(table, 'The first item always won', columns),
      ],
    ]
  );
};

/** Judgements of one thing by several criteria would be merged as if they were repeats. */
const whichCriterion: Doubt<Planned> = ({ table, reading: { columns, holds }, options }) => {
  const { user, item, item1 = item, item2, winner = item1, loser = item2, time } = columns;
  if (options.where || !table.header || winner === undefined || (holds !== 'ratings' && holds !== 'pairs'))
    return undefined;
  const by = [user, ...(item1 === undefined ? [winner, loser] : [item1, item2]), time].filter(
    (at) => at !== undefined,
  );
  const judged = new Set(table.sample.map((cells) => by.map((at) => cells[at]).join('\0'))).size;
  const at = freeColumns(table, columns).find(
    (one) => holdsGroups(table, one) && !holdsNumbers(table, one) && variesWithin(table, by, one),
  );
  if (at === undefined || judged > 0.9 * table.sample.length) return undefined;
  const where = (value: string) => ({ where: `${table.header![at]}=${value}` });
  return [
    `judges the same items once for each value of ${nameOf(table, at)}.`,
    [
      ...distinct(table, at).map((value) => choice(`Only "${value}"`, where(value))),
      choice('Merge them all', where('*')),
    ],
  ];
};

const whichUser: Doubt<Counted> = ({ table, reading: { columns, guessed }, rows, users, items }) => {
  const { user, item } = columns;
  if (!guessed || user === undefined || item === undefined) return undefined;
  const way = (ids: Columns, size: string) =>
    byColumns(table, `${nameOf(table, ids.user!)} holds the users`, { ...columns, ...ids }, size);
  const asIs = way({ user, item }, sizeOf(users, items));
  if (rows === users && (rows >= 20 || lacksValue(columns))) {
    const others = namings(table, {}).filter(({ flags }) => flags !== asIs.flags);
    return [
      'does not look like ratings or likes: no value in its first column comes twice.',
      [...others, asIs],
    ];
  }
  const { user: namedUser, item: namedItem } = namedColumns(table.header ?? []);
  return (
    (namedUser ?? namedItem) === undefined &&
    items >= 20 &&
    items > 5 * users && [
      `does not say which column holds the users. Taken in order, it has ${sizeOf(users, items)}, which suggests the reverse.`,
      [way({ user: item, item: user }, sizeOf(items, users)), asIs],
    ]
  );
};

/** Offers to read `code` as "not rated", or as part of the scale. */
function codeOrRating(values: Float32Array, code: number, meaning: string): Choices {
  const count = values.filter((value) => value !== code).length;
  const scale: [number, number] = [asWritten(values[0]), asWritten(values[values.length - 1])];
  return [
    choice(`${code} means "not rated"`, { missing: code }, `${formatCount(count)} ratings`),
    choice(`${code} is ${meaning}`, { scale }, `${formatCount(values.length)} ratings`),
  ];
}

const aCode: Doubt<Counted> = ({ values, options }) => {
  const code = values && options.missing === undefined ? strayCode(values) : undefined;
  return (
    code !== undefined && [
      `has a rating, ${code}, that lies far from the others.`,
      codeOrRating(values!, code, 'a rating'),
    ]
  );
};

/** Ratings spread over their scale, whereas most counts are a small part of the largest. */
const ratingsOrCounts: Doubt<Counted> = ({ values }) => {
  if (!values?.length || values[0] < 0) return undefined;
  const used = values.subarray(values.findIndex(Boolean));
  const [median, max] = [used[used.length >> 1], used[used.length - 1]].map(asWritten);
  return (
    max > 20 &&
    median <= max / 10 && [
      `has values up to ${max.toLocaleString('en-US')}, though half of them are ${median} or less. That is unlike ratings.`,
      [
        choice('They are counts, such as plays or hours, and every row is liked', { feedback: 'counts' }),
        choice('They are ratings, and only the highest are liked', { feedback: 'ratings' }),
      ],
    ]
  );
};

/** A worst rating is rarely far commoner than the next worst. */
const aZero: Doubt<Counted> = ({ values, options }) => {
  if (values?.[0] !== 0 || options.missing !== undefined || values[values.length - 1] <= 2) return undefined;
  const zeros = values.lastIndexOf(0) + 1;
  const next = values.lastIndexOf(values[zeros]) + 1 - zeros;
  return (
    zeros >= 10 &&
    zeros > values.length / 5 &&
    zeros > 2 * next && [
      `has 0 for ${formatCount(zeros)} of its ${formatCount(values.length)} ratings.`,
      codeOrRating(values, 0, 'the worst rating'),
    ]
  );
};

const question = (cause: string, choices: Choices, table?: Table) =>
  new Ambiguity({ cause, file: table && excerptOf(table), choices });

function raise<Seen extends Planned>(doubts: Doubt<Seen>[], seen: Seen): void {
  for (const doubt of doubts) {
    const found = doubt(seen);
    if (found) throw question(`${seen.table.source.path} ${found[0]}`, found[1], seen.table);
  }
}

/** Asks if the first rows leave the reading in doubt. */
export function checkReading(seen: Planned): void {
  const ofRoles = [aMarket, notMatrix, whichItem, timeOrOutcome, whichValue, whichRating, whoWon, whichTime];
  raise([...(seen.options.columns ? [] : ofRoles), whichCriterion], seen);
}

/** Asks if all the rows do. */
export const checkRows = (seen: Counted): void =>
  raise([whichUser, aCode, ratingsOrCounts, aZero], { ...seen, values: seen.values?.toSorted() });

/** For a table that no format takes. */
export function unnamed(cause: string, table: Table): Ambiguity {
  const known = columnsOf(table, {});
  known.time ??= freeColumns(table, known).findLast((at) => at > 1 && holdsUnixTimes(table, at));
  return question(
    cause,
    namings(table, (known.item1 ?? known.winner) === undefined ? ratingColumns(known) : known),
    table,
  );
}

export function severalDatasets(tables: Entry[], { skip = [] }: ReadOptions, joinable: boolean): Ambiguity {
  const paths = tables.map(pathOf);
  const alone = paths
    .slice(0, 8)
    .map((path) => choice(`Only ${path}`, { skip: [...skip, ...paths.filter((other) => other !== path)] }));
  return question(
    `Several files could each be the dataset (${paths.slice(0, 4).join(', ')}${paths.length > 4 ? ', …' : ''}). To set datasets side by side, use "tangency compare".`,
    [...alone, ...(joinable ? [choice('They are parts of one table', { join: true })] : [])],
  );
}

/** For a cell or a byte that could be read in two ways. */
export function unsettled({ about, message }: Unsettled, entries: Entry[]): Ambiguity {
  const { table, reading } = entries.find((entry) => message.startsWith(pathOf(entry))) ?? {};
  const { outcome, rating, ...columns } = reading?.columns ?? {};
  const verdict = (role: ColumnRole) => ({
    columns: rolesOf({ ...columns, [role]: outcome ?? rating }, table?.header),
  });
  const choices: Record<Unsettled['about'], Choices> = {
    dates: [
      choice('The day comes first', { dates: 'day-first' }),
      choice('The month comes first', { dates: 'month-first' }),
    ],
    decimal: [
      choice('The decimal mark is a point', { decimal: '.' }),
      choice('The decimal mark is a comma', { decimal: ',' }),
    ],
    encoding: [
      choice('Western European, as older spreadsheets save', { encoding: 'windows-1252' }),
      choice('UTF-16, which spreadsheets call "Unicode text"', { encoding: 'utf-16le' }),
    ],
    verdict: [
      choice('0 is a loss for the first item', verdict('outcome')),
      choice('0 is a tie', verdict('margin')),
    ],
  };
  return question(message, choices[about], table);
}
