import type { FileSource } from './sources';

const prose = /^(readme|licen[cs]e|copying|citation|changelog)\b|\.(md|sh|pl|py|ipynb|md5|crc)$/;
const extras =
  /^(u\.(info|genre|occupation)|links\.csv|tags\.(csv|dat)|genome-.*|probe\.txt|qualifying\.txt|user_(friends|tagged).*|.*[._-]negatives?(\.\w+)?)$/;
/** As the Netflix Prize, Spark, Arrow and Hive number the parts of a table. */
const numberedPart = /^(mv_|combined_data_|part[-_.]?)\d+|^[\da-f]{32}(-\d+)?\.|^\d{6}_\d+\b/;
const shard = /\d+-of-\d+.*/;
export const foldFile = /^(u[1-5ab])\.(base|test)$/;
const word = (words: string) => new RegExp(`(^|[^a-z])(${words})([^a-z]|$)`);
const [training, testing, validating] = ['train|training|base', 'test|testing', 'val|valid|validation'].map(
  word,
);

/** Documentation, scripts, and the parts of published datasets that are of no use here. */
export const isNeedless = ({ name }: FileSource): boolean => prose.test(name) || extras.test(name);

/** A folder such as `year=2024`, by which Hive, Spark and pandas divide a table. One such as `split=test` divides a dataset. */
const isPartition = (folder: string) => /^\w+=/.test(folder) && !sliceIn(folder.toLowerCase());

/** The partitions that a file lies in, and the folders above those. */
function locate(path: string) {
  const folders = path.split(/[\\/]/).slice(0, -1);
  const partitions = folders.splice(folders.findLastIndex((folder) => !isPartition(folder)) + 1);
  return { folders, partitions };
}

/** The columns that a file's folders stand for, as heading and value. */
export const partitionsOf = ({ path }: FileSource): [string, string][] =>
  locate(path).partitions.flatMap((folder) => [
    ...new URLSearchParams(
      folder.replace('__HIVE_DEFAULT_PARTITION__', '').replace(/[+&]/g, encodeURIComponent),
    ),
  ]);

function sliceIn(words: string): 'train' | 'test' | 'validation' | undefined {
  if (training.test(words)) return 'train';
  if (testing.test(words)) return 'test';
  return validating.test(words) ? 'validation' : undefined;
}

/** Which part of a split a file's name says that it is. Numbered parts go by their folder's name. */
export const namedSlice = ({ name, path }: FileSource): ReturnType<typeof sliceIn> =>
  sliceIn(numberedPart.test(name) ? (locate(path).folders.at(-1) ?? '').toLowerCase() : name);

/** Whether a source is the file at `root`, or is in that folder or archive. */
export const isWithin = ({ path }: FileSource, root?: string): boolean =>
  root !== undefined && (path === root || path.startsWith(root.replace(/[\\/]*$/, '/')));

/** The table that a file is a part of, if it is one: `part-00000`, `train-00000-of-00002`, or any file in a partition. */
export function tableOf({ path, name }: FileSource): string | undefined {
  const { folders, partitions } = locate(path);
  const numbered = numberedPart.exec(name);
  if (numbered) return [...folders, numbered[1] ?? 'part'].join('/');
  if (!shard.test(name) && !partitions.length) return undefined;
  return [...folders, name.replace(shard, '').replace(/[\d_-]*(\.[a-z.]+)?$/, '')].join('/');
}

export function groupParts(sources: FileSource[]): FileSource[][] {
  const groups = new Map<string, FileSource[]>();
  for (const source of sources) {
    const table = tableOf(source);
    if (table && !source.size) continue;
    const key = table ? `${table}*` : source.path;
    if (!groups.get(key)?.push(source)) groups.set(key, [source]);
  }
  return [...groups.values()];
}
