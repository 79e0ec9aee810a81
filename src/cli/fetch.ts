import { createHash } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { messageOf, Refusal } from '../core/refusal';
import { formatBytes } from '../io/read/files/limits';
import { published, type Published } from '../io/read/building/published';

const archives = published.filter(({ direct }) => !direct);
export const fetchable = archives.map(({ family }) => family);

const MOST_BYTES = 50e6;
const SECONDS = 300;

const md5Of = (bytes: Uint8Array) => createHash('md5').update(bytes).digest('hex');

/** Shows a published dataset's terms, and gives the path of its archive, downloaded unless it is in the cache. */
export async function fetchDataset(name: string): Promise<string> {
  const dataset = archives.find(({ family }) => family === name);
  if (!dataset) throw new Refusal(`There is no dataset "${name}" to fetch. Choose ${fetchable.join(', ')}.`);
  console.error(
    `${dataset.name}: ${dataset.credit}.\n${dataset.licence} The full terms are in the archive's README.`,
  );
  const { TANGENCY_MIRROR: mirror, XDG_CACHE_HOME: cache } = process.env;
  const folder = mirror ? mirror.replace(/\/*$/, '/') : dataset.folder;
  return cachedArchive({ ...dataset, folder }, join(cache || join(homedir(), '.cache'), 'tangency'));
}

/** Only an archive that matches its checksum reaches the cache, and one that no longer does is fetched again. */
export async function cachedArchive(
  { folder, files: [file], md5 }: Pick<Published, 'folder' | 'files' | 'md5'>,
  cache: string,
): Promise<string> {
  const path = join(cache, file);
  const known = md5 ?? (await readFile(`${path}.md5`, 'utf8').catch(() => undefined));
  if (known && known === (await readFile(path).then(md5Of, () => undefined))) return path;

  const address = folder + file;
  const expected =
    md5 ?? /\b[0-9a-f]{32}\b/.exec((await download(`${address}.md5`)).toString().toLowerCase())?.[0];
  if (!expected) throw new Refusal(`${address}.md5 holds no checksum.`);
  const bytes = await download(address);
  if (md5Of(bytes) !== expected) {
    throw new Refusal(
      `${address} has the checksum ${md5Of(bytes)} instead of ${expected}, so it was not kept.`,
    );
  }
  try {
    const partial = `${path}.${process.pid}.partial`;
    await mkdir(cache, { recursive: true });
    await writeFile(partial, bytes);
    await rename(partial, path);
    if (!md5) await writeFile(`${path}.md5`, expected);
  } catch (error) {
    throw new Refusal(
      `Cannot write to ${cache} (${messageOf(error)}). Set XDG_CACHE_HOME to another folder.`,
    );
  }
  return path;
}

async function download(address: string): Promise<Buffer> {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(SECONDS * 1000) });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const chunks = [];
    let total = 0;
    for await (const chunk of response.body ?? []) {
      if ((total += chunk.length) > MOST_BYTES)
        throw new Error(`it is larger than ${formatBytes(MOST_BYTES)}`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    throw new Refusal(
      `Cannot download ${address}: ${messageOf((error instanceof Error && error.cause) || error)}.`,
    );
  }
}
