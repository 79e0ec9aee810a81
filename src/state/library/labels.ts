import type { Dataset } from '../../core/data/dataset';
import { withLabels } from '../../io/read/building/buildDataset';

/** Titles and attributes by column, such as `titles` or `user age`, and then by id. So they outlast a filter. */
export type LabelColumns = Map<string, Map<string, string>>;

export function labelsOf(dataset: Dataset): LabelColumns {
  const { userIds, itemIds, titles, attributes, itemAttributes = [] } = dataset;
  const column = (name: string, ids: string[], values: string[], blanks: string[] = []) =>
    [
      name,
      new Map(values.flatMap((value, at) => (value && value !== blanks[at] ? [[ids[at], value]] : []))),
    ] as const;
  return new Map([
    column('titles', itemIds, titles, withLabels(dataset, {}).titles),
    ...attributes.map(({ name, values }) => column(`user ${name}`, userIds, values)),
    ...itemAttributes.map(({ name, values }) => column(`item ${name}`, itemIds, values)),
  ]);
}

export function labelled(dataset: Dataset, labels: LabelColumns): Dataset {
  const of = (side: string) =>
    new Map(
      [...labels].flatMap(([name, values]) =>
        name.startsWith(side) ? [[name.slice(side.length), values]] : [],
      ),
    );
  return withLabels(dataset, {
    titles: labels.get('titles'),
    attributes: of('user '),
    itemAttributes: of('item '),
  });
}

/** Those of `labels` that are not the same in `others`. */
export const besides = (labels: LabelColumns, others: LabelColumns): LabelColumns =>
  new Map(
    [...labels].map(([name, values]) => [
      name,
      new Map([...values].filter(([id, value]) => others.get(name)?.get(id) !== value)),
    ]),
  );

/** The labels of all. Where they disagree, the later one holds. */
export function merged(...all: (LabelColumns | undefined)[]): LabelColumns {
  const labels: LabelColumns = new Map();
  for (const [name, values] of all.flatMap((one) => [...(one ?? [])]))
    labels.set(name, new Map([...(labels.get(name) ?? []), ...values]));
  return labels;
}

/** `kept`, with its gaps filled from `given`. A column that contradicts it may be of other data, and fills none. */
export function filled(kept: LabelColumns, given: LabelColumns) {
  const changes = [...besides(kept, given)].flatMap(([name, values]) =>
    [...values].flatMap(([id, from]) => {
      const to = given.get(name)?.get(id);
      return to ? { name, from, to } : [];
    }),
  );
  const disputed = new Set(changes.map(({ name }) => name));
  return { labels: merged(kept, new Map([...given].filter(([name]) => !disputed.has(name)))), changes };
}
