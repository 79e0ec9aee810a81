import type { Source } from './sources';

const prose = /^(readme|licen[cs]e|copying|citation|changelog)\b|\.(md|sh|pl|py|ipynb|md5|crc)$/;
const extras =
  /^(u\.(info|genre|occupation)|links\.csv|tags\.(csv|dat)|genome-.*|probe\.txt|qualifying\.txt|user_(friends|tagged).*)$/;
const numberedPart = /^(mv_|combined_data_|part[-_.]?)\d+/;
export const foldFile = /^(u[1-5ab])\.(base|test)$/;
const word = (words: string) => new RegExp(`(^|[^a-z])(${words})([^a-z]|$)`);
const [training, testing, validating] = ['train|training|base', 'test|testing', 'val|valid|validation'].map(
  word,
);

/** Documentation, scripts, and the parts of published datasets that are of no use here. */
export const isNeedless = ({ name }: Source): boolean => prose.test(name) || extras.test(name);

/** Which part of a split a file's name says that it is. Numbered parts go by their folder's name. */
export function namedSlice({ name, path }: Source): 'train' | 'test' | 'validation' | undefined {
  const words = numberedPart.test(name) ? (path.toLowerCase().split(/[\\/]/).at(-2) ?? '') : name;
  if (training.test(words)) return 'train';
  if (testing.test(words)) return 'test';
  return validating.test(words) ? 'validation' : undefined;
}

/** Whether a source is the file at `root`, or is in that folder or archive. */
export const isWithin = ({ path }: Source, root?: string): boolean =>
  root !== undefined && (path === root || path.startsWith(root.replace(/[\\/]*$/, '/')));

/** Files as `part-00000` and `part-00001` in one folder are one table. */
export function groupParts(sources: Source[]): Source[][] {
  const groups = new Map<string, Source[]>();
  for (const source of sources) {
    const stem = numberedPart.exec(source.name)?.[1];
    if (stem && !source.size) continue;
    const key = stem ? source.path.replace(/[^\\/]*$/, stem) : source.path;
    if (!groups.get(key)?.push(source)) groups.set(key, [source]);
  }
  return [...groups.values()];
}
