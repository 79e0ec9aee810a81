import { createHash } from 'node:crypto';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { cachedArchive, fetchDataset } from './fetch';
import { listen } from './serve';

const body = 'stand-in archive';
const md5 = createHash('md5').update(body).digest('hex');
let server, folder, cache, answer, requests;

beforeEach(async () => {
  requests = 0;
  answer = ({ url }, response) => response.end(url.endsWith('.md5') ? `MD5 (a.zip) = ${md5}\n` : body);
  server = createServer((request, response) => (requests++, answer(request, response)));
  folder = await listen(server, 0);
  cache = await mkdtemp(join(tmpdir(), 'tangency-'));
  vi.stubEnv('TANGENCY_MIRROR', folder).stubEnv('XDG_CACHE_HOME', cache);
});

afterEach(async () => {
  server.close().closeAllConnections();
  await rm(cache, { recursive: true });
});

test('downloads once, and again if the cached copy changes', async () => {
  const get = () => cachedArchive({ folder, files: ['a.zip'], md5 }, cache);
  const path = await get();
  await get();
  expect(requests).toBe(1);
  await writeFile(path, 'changed');
  expect([await readFile(await get(), 'utf8'), requests]).toEqual([body, 2]);
});

test('shows the terms, and takes a changing archive’s checksum from beside it', async () => {
  const shown = vi.spyOn(console, 'error').mockImplementation(() => {});
  const path = await fetchDataset('ml-latest-small');
  expect([path, await fetchDataset('ml-latest-small'), requests]).toEqual([
    join(cache, 'tangency', 'ml-latest-small.zip'),
    path,
    2,
  ]);
  expect(shown).toHaveBeenCalledWith(expect.stringMatching(/GroupLens[^]*For research/));
  await expect(fetchDataset('ml-100k')).rejects.toThrow(/instead of 0e33842e/);
  await expect(fetchDataset('ml-9z')).rejects.toThrow(/Choose ml-100k/);
});

test.each([
  ['another file', (_, response) => response.end('<html>Log in</html>'), /checksum/],
  ['a missing file', (_, response) => response.writeHead(404).end(), /answered 404/],
  [
    'a broken connection',
    (_, response) => response.writeHead(200, { 'Content-Length': 99 }).write('x', () => response.destroy()),
    /Cannot download/,
  ],
  ['an oversized file', (_, response) => response.end(Buffer.alloc(51e6)), /larger than 50 MB/],
])('%s is refused and leaves nothing in the cache', async (_, failure, cause) => {
  answer = failure;
  await expect(cachedArchive({ folder, files: ['a.zip'], md5 }, cache)).rejects.toThrow(cause);
  expect(await readdir(cache)).toEqual([]);
});
