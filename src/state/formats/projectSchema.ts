import * as v from 'valibot';
import { observations, Role, type Dataset, type Events } from '../../core/data/dataset';
import type { Pairs, Ratings } from '../../core/data/sparse';
import type { Import, ImportedOutput } from '../../core/models/imported';
import { withFingerprint } from '../../io/read/building/buildDataset';
import { answersSchema, type Answers } from '../work/answers';
import { earlierFingerprint } from './earlierFingerprint';

/** A piece of work, whole. */
export interface Project {
  /** The view, with its settings, its pins and the engine's version, in the link format. */
  link: string;
  /** Nothing for the demo, which every Tangency makes for itself. */
  dataset?: Dataset;
  imports: Import[];
  answers: Answers;
  /** What the author changed in each exported figure, by its key. The export checks it. */
  figures: Record<string, Record<string, unknown>>;
}

const texts = v.array(v.string());
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const [integers, floats, bytes] = [v.instance(Int32Array), v.instance(Float32Array), v.instance(Uint8Array)];
const rows = { users: count, items: count, offsets: integers, item: integers, value: floats };

const attributeList = v.array(v.object({ name: v.string(), values: texts }));
const times = v.optional(v.instance(Float64Array));

const output = v.variant('kind', [
  v.object({
    kind: v.literal('factors'),
    size: count,
    user: floats,
    item: floats,
    bias: v.optional(floats),
    hasUser: bytes,
    hasItem: bytes,
  }),
  v.object({
    kind: v.literal('lists'),
    depth: count,
    item: integers,
    score: floats,
    mu: v.optional(floats),
    sigma: v.optional(floats),
  }),
]);

const shape = v.object({
  link: v.string(),
  dataset: v.optional(
    v.object({
      name: v.string(),
      fingerprint: v.string(),
      synthetic: v.literal(false),
      family: v.optional(v.picklist(['ml-100k', 'ml-1m', 'ml-latest-small', 'movietweetings', 'netflix'])),
      scale: v.object({
        feedback: v.picklist(['ratings', 'counts', 'likes', 'pairs']),
        min: v.number(),
        max: v.number(),
      }),
      userIds: texts,
      itemIds: texts,
      titles: texts,
      attributes: attributeList,
      itemAttributes: v.optional(attributeList),
      ratings: v.object(rows),
      pairs: v.object({ ...rows, other: integers }),
      time: times,
      events: v.optional(
        v.object({
          offsets: integers,
          value: floats,
          time: times,
          price: v.optional(floats),
          kind: v.optional(bytes),
          kinds: texts,
        }),
      ),
      folds: v.record(v.string(), bytes),
    }),
  ),
  imports: v.array(
    v.object({
      id: v.string(),
      name: v.string(),
      fingerprint: v.string(),
      split: v.optional(v.string()),
      train: v.optional(output),
      fit: v.optional(output),
    }),
  ),
  answers: answersSchema,
  figures: v.record(v.string(), v.record(v.string(), v.unknown())),
});

const within = (indices: Int32Array, least: number, end: number) =>
  indices.every((index) => index >= least && index < end);

function rowsFit(table: Ratings | Pairs, users: number, items: number): boolean {
  const { offsets, item, value } = table;
  const columns = 'other' in table ? [item, table.other] : [item];
  return (
    table.users === users &&
    table.items === items &&
    offsets.length === users + 1 &&
    offsets.every((offset, user) => (user ? offset >= offsets[user - 1] : offset === 0)) &&
    offsets[users] === value.length &&
    value.every(Number.isFinite) &&
    columns.every((column) => column.length === value.length && within(column, 0, items))
  );
}

/** Each row has at least one event. */
function eventsFit({ offsets, value, time, price, kind, kinds }: Events, rowCount: number): boolean {
  return (
    offsets.length === rowCount + 1 &&
    offsets.every((offset, row) => (row ? offset > offsets[row - 1] : offset === 0)) &&
    [value, time, price, kind].every((column) => !column || column.length === offsets[rowCount]) &&
    value.every(Number.isFinite) &&
    (!kind || kind.every((index) => index < kinds.length))
  );
}

function datasetFits(dataset: Dataset): boolean {
  const {
    userIds,
    itemIds,
    titles,
    attributes,
    itemAttributes = [],
    ratings,
    pairs,
    time,
    events,
    folds,
  } = dataset;
  const { length } = observations(dataset).value;
  return (
    length > 0 &&
    titles.length === itemIds.length &&
    attributes.every(({ values }) => values.length === userIds.length) &&
    itemAttributes.every(({ values }) => values.length === itemIds.length) &&
    (!events || eventsFit(events, ratings.value.length)) &&
    [ratings, pairs].every((table) => rowsFit(table, userIds.length, itemIds.length)) &&
    (!time || time.length === length) &&
    Object.values(folds).every(
      (roles) => roles.length === length && roles.every((role) => role <= Role.unused),
    )
  );
}

/** Whether a model's arrays are those of a model for so many users and items. */
function outputFits(model: ImportedOutput, users: number, items: number): boolean {
  const sized = (length: number, ...arrays: (ArrayLike<number> | undefined)[]) =>
    arrays.every((array) => !array || array.length === length);
  return model.kind === 'lists'
    ? sized(users * model.depth, model.item, model.score, model.mu, model.sigma) &&
        within(model.item, -1, items)
    : sized(users * model.size, model.user) &&
        sized(items * model.size, model.item) &&
        sized(users, model.hasUser) &&
        sized(items, model.hasItem, model.bias);
}

export const importsFit = (imports: Import[], { userIds, itemIds }: Dataset): boolean =>
  imports.every(
    ({ train, fit }) =>
      (train ?? fit) &&
      [train, fit].every((model) => !model || outputFits(model, userIds.length, itemIds.length)),
  );

/** What keeps a value from being a `Project`, if anything does. Its imports are checked by `importsFit`, once the dataset is at hand. */
export function faultOf(value: unknown, format: number): string | undefined {
  const { issues } = v.safeParse(shape, value, { abortEarly: true });
  if (issues) return `${v.getDotPath(issues[0]) ?? 'its content'} is missing or of the wrong kind`;
  const { dataset } = value as Project;
  if (!dataset) return undefined;
  if (!datasetFits(dataset)) return 'the parts of its dataset do not fit together';
  const today = withFingerprint(dataset);
  if ((format < 3 ? earlierFingerprint(today) : today.fingerprint) !== dataset.fingerprint)
    return 'its dataset is not the one that was saved';
  return undefined;
}
