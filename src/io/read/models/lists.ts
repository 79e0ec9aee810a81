import type { ImportedLists } from '../../../core/models/imported';
import { Refusal } from '../../../core/refusal';
import { formatCount } from '../../write/numbers';
import { namedColumns } from '../columns';
import { limits } from '../limits';
import { idReader } from '../numbers';
import { sampleColumn, type Table } from '../table';
import type { IdMatcher } from './idMatcher';
import { columnNamed, modelNumber, tablesOf, type ModelFile } from './modelFiles';

/** Each listed item is this many numbers in its user's array: item, rank, score, μ and σ. */
const STRIDE = 5;

function listColumns(table: Table) {
  const { path } = table.source;
  if (!table.header) {
    // Whole numbers may be ranks or scores, which sort in opposite directions.
    if (table.width === 3 && sampleColumn(table, 2).some((cell) => /\.\d*[1-9]/.test(cell)))
      return { user: 0, item: 1, score: 2 };
    throw new Refusal(`${path} needs a header that names its columns: user, item, and score or rank.`);
  }
  const { user = 0, item = 1, rating } = namedColumns(table.header);
  const [rank, predicted, mu, sigma] = [
    /^(rank|position)$/,
    /^(score|prediction|predicted|estimate|est)$/,
    /^(mu|μ)$/,
    /^(sigma|σ)$/,
  ].map((name) => columnNamed(table, name));
  const score = predicted ?? rating ?? mu;
  if ((rank ?? score) === undefined) throw new Refusal(`${path} has no column called "score" or "rank".`);
  if ((mu === undefined) !== (sigma === undefined))
    throw new Refusal(`${path} has only one of "mu" and "sigma"; estimates need both.`);
  return { user, item, rank, score, mu, sigma };
}

/** Ranked by `rank` where there is one, then by falling score, then by item. An item listed twice keeps its better place. */
export async function readLists(
  file: ModelFile,
  users: IdMatcher,
  items: IdMatcher,
  advance: (bytes: number) => void,
): Promise<ImportedLists> {
  const byUser = Array.from(users.has, (): number[] => []);
  let kept = 0;
  const estimated = listColumns(file.table).mu !== undefined;
  for await (const table of tablesOf(file)) {
    if (!table.sample.length) continue;
    const columns = listColumns(table);
    const [userOf, itemOf] = [columns.user, columns.item].map((at) => idReader(sampleColumn(table, at)));
    await table.each((cells) => {
      const user = users.find(userOf(cells[columns.user] ?? ''));
      const item = user === undefined ? undefined : items.find(itemOf(cells[columns.item] ?? ''));
      if (user === undefined || item === undefined) return;
      if (cells.slice(table.width).some(Boolean))
        throw new Refusal(`there are ${cells.length} cells where the table has ${table.width}.`);
      const [rank = 0, score = -rank, mu = 0, sigma = 0] = (['rank', 'score', 'mu', 'sigma'] as const).map(
        (name) => {
          const at = columns[name];
          return at === undefined ? undefined : modelNumber(cells[at], `the ${name}`);
        },
      );
      if (sigma < 0) throw new Refusal(`sigma is ${sigma}, but a standard deviation cannot be negative.`);
      if (++kept > limits.rows)
        throw new Refusal(
          `the lists pass the limit of ${formatCount(limits.rows)} rows. Export shorter ones.`,
        );
      byUser[user].push(item, rank, score, mu, sigma);
    }, advance);
  }

  const longest = byUser.reduce((most, list) => Math.max(most, list.length / STRIDE), 1);
  // One very long list must not make every user's row as long.
  const depth = Math.min(longest, Math.ceil((2 * limits.rows) / byUser.length));
  const item = new Int32Array(byUser.length * depth).fill(-1);
  const [score, mu, sigma] = [true, estimated, estimated].map((wanted) =>
    wanted ? new Float32Array(item.length) : undefined,
  );
  byUser.forEach((list, user) => {
    const order = Array.from({ length: list.length / STRIDE }, (_, k) => k * STRIDE);
    order.sort((a, b) => list[a + 1] - list[b + 1] || list[b + 2] - list[a + 2] || list[a] - list[b]);
    const listed = new Set<number>();
    for (const from of order) {
      if (listed.size === depth || listed.has(list[from])) continue;
      const at = user * depth + listed.size;
      listed.add((item[at] = list[from]));
      [score, mu, sigma].forEach((column, k) => column && (column[at] = list[from + 2 + k]));
    }
  });
  return { kind: 'lists', depth, item, score: score!, ...(estimated && { mu, sigma }) };
}
