import type { ImportedOutput } from '../../../core/models/imported';
import { silent, type Progress } from '../../../core/progress';
import { Refusal } from '../../../core/refusal';
import { formatCount } from '../../../core/numbers';
import { fingerprintOf } from '../building/fingerprint';
import { nameFrom, type InputFile } from '../files/inputFile';
import { describeOutput } from './describeOutput';
import type { Ids } from './dropKind';
import { readFactors } from './factors';
import { IdMatcher, type IdReport } from './idMatcher';
import type { ImportOptions } from './importOptions';
import { readLists } from './lists';
import { modelFiles, type ModelFile } from './modelFiles';
import { Ambiguity, choice, excerptOf, questionIn, type Question } from '../doubts/question';

export interface ImportReport {
  /** Such as "32 factors for 943 users and 1,682 items". */
  contents: string;
  users: IdReport;
  items: IdReport;
  /** Sentences on the ids that did not match, either way. */
  notes: string[];
}

export interface ReadImport {
  name: string;
  fingerprint: string;
  output: ImportedOutput;
  report: ImportReport;
}

function countedFromZero({ table }: ModelFile, users: IdMatcher, items: IdMatcher) {
  const sides = [users.seemFromZero && 'user', items.seemFromZero && 'item'].filter(Boolean).join(' and ');
  return new Ambiguity<ImportOptions>({
    cause:
      `The model's ${sides} ids look like positions from 0, and the dataset has no id 0. ` +
      'If they are positions in some other order, export the model with the ids themselves.',
    file: excerptOf(table),
    choices: [
      choice('Add 1 to the ids of users and items', { modelFromZero: 'both' }),
      ...(items.seemFromZero
        ? []
        : [choice<ImportOptions>('Add 1 to the users’ ids alone', { modelFromZero: 'users' })]),
      ...(users.seemFromZero
        ? []
        : [choice<ImportOptions>('Add 1 to the items’ ids alone', { modelFromZero: 'items' })]),
      choice('They are the dataset’s own ids', { modelFromZero: 'none' }),
    ],
  });
}

async function tablesIn(files: InputFile[], { modelColumns }: ImportOptions): Promise<ModelFile[]> {
  const found: ModelFile[] = [];
  for await (const file of modelFiles(files)) found.push(file);
  return modelColumns && found.length === 1 ? [{ ...found[0], holds: 'lists' }] : found;
}

/** A model's factors or lists, by the dataset's indices. Rows of other users and items are counted and dropped. */
export async function readImport(
  files: InputFile[],
  dataset: Ids,
  options: ImportOptions = {},
  progress: Progress = silent,
): Promise<ReadImport> {
  const found = await tablesIn(files, options);
  const { modelFromZero } = options;
  const [users, items] = (['user', 'item'] as const).map(
    (side) =>
      new IdMatcher(side, dataset[`${side}Ids`], modelFromZero === 'both' || modelFromZero === `${side}s`),
  );
  const bytes = found.flatMap(({ parts }) => parts).reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const advance = (count: number) => progress(Math.min(1, (done += count) / bytes));
  const [userFile, itemFile, listFile] = ['user', 'item', 'lists'].map((kind) =>
    found.find(({ holds }) => holds === kind),
  );

  let output: ImportedOutput;
  if (listFile && found.length === 1) output = await readLists(listFile, users, items, options, advance);
  else if (userFile && itemFile && found.length === 2) {
    const user = await readFactors(userFile, users, advance);
    const { size, factors, bias } = await readFactors(itemFile, items, advance);
    if (user.size && size && user.size !== size) {
      throw new Refusal(`The factors are of unequal length: users have ${user.size} and items have ${size}.`);
    }
    output = {
      kind: 'factors',
      size,
      user: user.factors,
      item: factors,
      bias,
      hasUser: users.has,
      hasItem: items.has,
    };
  } else {
    const contents = found
      .slice(0, 4)
      .map(({ holds, parts }) => `${holds === 'lists' ? holds : `${holds} factors`} (${parts[0].path})`);
    throw new Refusal(
      `A model is one table of lists, or one of user factors with one of item factors, with “user” and “item” in their names. These files hold ${contents.join(', ') || 'nothing'}.`,
    );
  }

  if (!modelFromZero && (users.seemFromZero || items.seemFromZero))
    throw countedFromZero(found[0], users, items);
  const matches = { users: users.report(), items: items.report() };
  const notes = Object.entries(matches).flatMap(([side, { unknown, examples }]) =>
    unknown
      ? `${side === 'users' ? 'Users' : 'Items'} in the model but not in the dataset, left out: ${formatCount(unknown)} (such as ${examples.join(', ')}).`
      : [],
  );
  const absent = dataset.userIds.length - matches.users.matched;
  if (absent) notes.push(`Users that the model lacks: ${formatCount(absent)}.`);
  const name = nameFrom(
    found[0].parts[0].path,
    /^(part[-_.]?\d.*|[uvpq]|(users?|items?|movies?)[-_ ]?(factors?|embeddings?|vectors?)?)$/i,
  );
  return {
    name: name ?? 'Imported',
    fingerprint: fingerprintOf(Object.values(output)),
    output,
    report: { contents: describeOutput(output), ...matches, notes },
  };
}

/** As `readImport`, but what the user can mend in the page comes back as a question. A single table's columns can be named. */
export async function importOrAsk(
  ...[files, dataset, options = {}, progress]: Parameters<typeof readImport>
): Promise<ReadImport | { question: Question<ImportOptions>; lists: boolean }> {
  try {
    return await readImport(files, dataset, options, progress);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const found = await tablesIn(files, options);
    const lists = found.length === 1 && found[0].holds === 'lists';
    const question = questionIn<ImportOptions>(error);
    if (!question && !lists) throw error;
    return {
      question: question ?? { cause: error.message, file: excerptOf(found[0].table), choices: [] },
      lists,
    };
  }
}
