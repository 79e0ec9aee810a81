import type { ImportedLists } from '../../../core/models/imported';
import { Refusal } from '../../../core/refusal';
import { formatCount } from '../../../core/numbers';
import { limits } from '../files/limits';
import { idReader } from '../tables/numbers';
import { Ambiguity, choice, excerptOf } from '../doubts/question';
import { sampleColumn } from '../tables/table';
import type { IdMatcher } from './idMatcher';
import type { ImportOptions } from './importOptions';
import { listColumns } from './listColumns';
import { modelNumber, tablesOf, type ModelFile } from './modelFiles';

/** Each listed item is this many numbers in its user's array: item, rank, score, μ and σ. */
const STRIDE = 5;

const allTied = ({ table }: ModelFile) =>
  new Ambiguity<ImportOptions>({
    cause: `${table.source.path} does not rank the items: within each list, every score is equal or there is none.`,
    file: excerptOf(table),
    choices: [
      choice('Each list is written best first', { modelOrder: 'rows' }),
      choice('Order each list by item id', { modelOrder: 'ids' }),
    ],
  });

/** Ranked by `rank` where there is one, then by falling score, then by item. An item listed twice keeps its better place. */
export async function readLists(
  file: ModelFile,
  users: IdMatcher,
  items: IdMatcher,
  options: ImportOptions,
  advance: (bytes: number) => void,
): Promise<ImportedLists> {
  const byUser = Array.from(users.has, (): number[] => []);
  let kept = 0;
  let ranks = false;
  const estimated = listColumns(file.table, options).mu !== undefined;
  for await (const table of tablesOf(file)) {
    if (!table.sample.length) continue;
    const columns = listColumns(table, options);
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
      const list = byUser[user];
      list.push(item, rank, score, mu, sigma);
      ranks ||= rank !== list[1] || score !== list[2];
    }, advance);
  }

  const longest = byUser.reduce((most, list) => Math.max(most, list.length / STRIDE), 1);
  if (longest > 1 && !ranks && !options.modelOrder) throw allTied(file);
  // One very long list must not make every user's row as long.
  const depth = Math.min(longest, Math.ceil((2 * limits.rows) / byUser.length));
  const item = new Int32Array(byUser.length * depth).fill(-1);
  const [score, mu, sigma] = [true, estimated, estimated].map((wanted) =>
    wanted ? new Float32Array(item.length) : undefined,
  );
  byUser.forEach((list, user) => {
    const order = Array.from({ length: list.length / STRIDE }, (_, k) => k * STRIDE);
    const tie = (a: number, b: number) => (options.modelOrder === 'rows' ? a - b : list[a] - list[b]);
    order.sort((a, b) => list[a + 1] - list[b + 1] || list[b + 2] - list[a + 2] || tie(a, b));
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
