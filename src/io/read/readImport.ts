import type { Dataset } from '../../core/data/dataset';
import type { ImportedOutput } from '../../core/models/imported';
import { silent, type Progress } from '../../core/progress';
import { Refusal } from '../../core/refusal';
import { formatCount } from '../write/numbers';
import { fingerprintOf } from './fingerprint';
import { nameFrom, type InputFile } from './inputFile';
import { describeOutput } from './models/describeOutput';
import { readFactors } from './models/factors';
import { IdMatcher, type IdReport } from './models/idMatcher';
import { readLists } from './models/lists';
import { modelFiles, type ModelFile } from './models/modelFiles';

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

/** A model's factors or lists, by the dataset's indices. Rows of other users and items are counted and dropped. */
export async function readImport(
  files: InputFile[],
  dataset: Pick<Dataset, 'userIds' | 'itemIds'>,
  progress: Progress = silent,
): Promise<ReadImport> {
  const found: ModelFile[] = [];
  for await (const file of modelFiles(files)) found.push(file);
  const [users, items] = [new IdMatcher('user', dataset.userIds), new IdMatcher('item', dataset.itemIds)];
  const bytes = found.flatMap(({ parts }) => parts).reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const advance = (count: number) => progress(Math.min(1, (done += count) / bytes));
  const [userFile, itemFile, listFile] = ['user', 'item', 'lists'].map((kind) =>
    found.find(({ holds }) => holds === kind),
  );

  let output: ImportedOutput;
  if (listFile && found.length === 1) output = await readLists(listFile, users, items, advance);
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
      `A model is one table of lists, or one of user factors with one of item factors. These files hold ${contents.join(', ') || 'nothing'}.`,
    );
  }

  const matches = { users: users.report(), items: items.report() };
  const notes = Object.entries(matches).flatMap(([side, { unknown, examples }]) =>
    unknown
      ? `${side === 'users' ? 'Users' : 'Items'} in the model but not in the dataset, left out: ${formatCount(unknown)} (such as ${examples.join(', ')}).`
      : [],
  );
  const absent = dataset.userIds.length - matches.users.matched;
  if (absent) notes.push(`Users that the model lacks, who get the popular list: ${formatCount(absent)}.`);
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
