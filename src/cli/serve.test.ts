import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openPaths, usedFiles } from '../api/files';
import { createAppServer, listen } from './serve';

let root, server, address;

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'tangency-'));
  await mkdir(join(root, 'site'));
  const contents = { 'site/index.html': 'the app', 'ratings.csv': 'u,a,3', 'diary.txt': 'private' };
  for (const [name, body] of Object.entries(contents)) await writeFile(join(root, name), body);
  server = createAppServer(join(root, 'site'), await usedFiles(await openPaths([root]), {}), { flip: true });
  address = await listen(server, 0);
});

afterAll(async () => {
  server.close().closeAllConnections();
  await rm(root, { recursive: true });
});

/** Unlike `fetch`, this sends the path and the Host header as they are. */
const ask = (path, options = {}) =>
  new Promise((resolve, reject) => {
    request(address, { path, ...options }, async (response) =>
      resolve([response.statusCode, await text(response)]),
    )
      .on('error', reject)
      .end();
  });

test('serves the app and the dataset’s files, on loopback', async () => {
  expect(server.address().address).toBe('127.0.0.1');
  expect(await ask('/', { headers: { range: 'bytes=5-2' } })).toEqual([200, 'the app']);
  expect(JSON.parse((await ask('/opened'))[1])).toMatchObject({
    files: [{ path: `${root}/ratings.csv` }],
    options: { flip: true },
  });
  expect(await ask('/opened/0')).toEqual([200, 'u,a,3']);
});

test.each(['/diary.txt', '/../diary.txt', '/%2e%2e/diary.txt', '/opened/1', '/opened/../diary.txt', '/%'])(
  '%s is not served',
  async (path) => {
    expect((await ask(path))[0]).toBe(404);
  },
);

test('answers neither another host name nor a write', async () => {
  for (const host of ['example.test', '127.0.0.1.example.test'])
    expect((await ask('/opened/0', { headers: { host } }))[0]).toBe(403);
  expect((await ask('/', { method: 'POST' }))[0]).toBe(405);
});

test('a port that is taken or is no port is refused', async () => {
  await expect(listen(createServer(), server.address().port)).rejects.toThrow(/in use/);
  await expect(listen(createServer(), NaN)).rejects.toThrow(/whole number/);
});
