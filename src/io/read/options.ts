import * as v from 'valibot';
import { Refusal } from '../../core/refusal';
import { columnRoles } from './columns';

export const separators = {
  '::': 'two colons',
  '\t': 'tab',
  ';': 'semicolon',
  ',': 'comma',
  '|': 'bar',
  ' ': 'spaces',
};
export type Separator = keyof typeof separators;

/** What is left out unless it is asked for, with the words of the control that asks. */
export const dirt = {
  cancelled: 'orders that did not happen',
  returned: 'returned purchases',
  placeholders: 'placeholder ids',
  guests: 'guests',
  heavy: 'very heavy accounts',
  untimed: 'rows with a stray time, or none',
  hindsight: 'attributes that know the future',
};
export type Dirt = keyof typeof dirt;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const finite = v.pipe(v.number(), v.finite());

/** Corrections to how files are read. Whatever is left out is worked out from the files. */
export const readOptionsSchema = v.partial(
  v.strictObject({
    layout: v.picklist(['rows', 'matrix', 'lists', 'rankings']),
    separator: v.picklist(Object.keys(separators) as Separator[]),
    header: v.boolean(),
    /** Roles by position; `-` skips a column. */
    columns: v.array(v.picklist([...columnRoles, '-'])),
    /** A label that `TextDecoder` knows. */
    encoding: v.string(),
    decimal: v.picklist(['.', ',']),
    dates: v.picklist(['day-first', 'month-first']),
    feedback: v.picklist(['ratings', 'counts', 'likes']),
    scale: v.pipe(
      v.tuple([finite, finite]),
      v.check(([min, max]) => min < max, 'the lowest value must be below the highest'),
    ),
    /** The value that stands for "not rated". */
    missing: finite,
    /** `heading=value` keeps only the rows that have that value; `heading=*` keeps all. */
    where: v.pipe(v.string(), v.regex(/^[^=]+=/, 'it should read heading=value')),
    keep: v.array(v.picklist(Object.keys(dirt) as Dirt[])),
    /** The timeline's cut, if it is not the usual one. Returns and the minimums go by what was known then. */
    cutAt: finite,
    /** Counts the minimums over all rows, for a split other than the timeline. */
    countAll: v.boolean(),
    minPerUser: count,
    minPerItem: count,
    /** Reverses every comparison. */
    flip: v.boolean(),
    /** Picks the users that are kept from a very large file. */
    sampleSeed: count,
    /** The path of the file, folder or archive that holds the test set. */
    test: v.string(),
    /** The name of a file of titles, and which of its columns hold the ids and the titles. */
    titles: v.object({ file: v.string(), id: count, title: count }),
    /** Joins the like tables of a folder. */
    join: v.boolean(),
    /** Paths of files to leave out. */
    skip: v.array(v.string()),
  }),
);

export type ReadOptions = v.InferOutput<typeof readOptionsSchema>;

export function parseReadOptions(input: unknown): ReadOptions {
  const result = v.safeParse(readOptionsSchema, input);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Refusal(`The reading option "${String(issue.path?.[0].key)}" is wrong: ${issue.message}.`);
}
