import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import open from 'open';
import sirv from 'sirv';
import { messageOf, Refusal } from '../core/refusal';
import type { InputFile } from '../io/read/files/inputFile';
import type { ReadOptions } from '../io/read/options';
import { SERVED_PATH, type ServedFiles } from '../io/read/files/served';
import { chunksOf, plainFile } from '../io/read/files/sources';
import { contentPolicy } from './contentPolicy';
import { openInputs, openPaths, usedFiles } from '../api/files';

/** The browser keeps its storage by port, so the same one is tried first each time. */
const USUAL_PORT = 8264;

/** Serves the app on loopback, opened on `paths`, and gives its address. */
export async function serve(
  paths: string[],
  flags: { port?: number | string; open?: boolean },
): Promise<string> {
  const { files, options } = await openInputs(paths, flags);
  const site = fileURLToPath(new URL(/* @vite-ignore */ '../site', import.meta.url));
  // Files in a folder that are no part of the dataset stay private.
  const server = createAppServer(site, paths.length ? await usedFiles(files, options) : [], options);
  const address = await listen(server, flags.port === undefined ? undefined : Number(flags.port));
  if (flags.open)
    await open(address).catch(() => console.error('No browser could be started; open the address yourself.'));
  return address;
}

export function createAppServer(site: string, files: InputFile[], options: ReadOptions): Server {
  if (!existsSync(join(site, 'index.html'))) throw new Refusal('The app is not built. Run "npm run build".');
  const app = sirv(site, { etag: true });
  const run = randomUUID();
  const listing = files.map(({ path, found }) => ({ path, found }));
  const byUrl = new Map(files.map((_, at) => [`/${SERVED_PATH}/${at}`, at]));

  /** The files may have changed since the server started. A blob reads only the state that it was opened on. */
  async function reopen(): Promise<ServedFiles> {
    try {
      const paths = listing.map(({ path }) => path);
      const opened = await openPaths(paths);
      if (opened.some(({ path }, at) => path !== paths[at])) throw new Refusal('A file has become a folder.');
      files = opened;
      const states = await Promise.all(paths.map((path) => stat(path)));
      return {
        run,
        stamp: states.map(({ size, mtimeMs }) => `${size}@${mtimeMs}`).join(),
        files: listing,
        options,
      };
    } catch (error) {
      return { run, stamp: '', problem: messageOf(error), files: listing, options };
    }
  }
  return createServer((request, response) => {
    const { method, url = '', headers } = request;
    response.setHeader('Content-Security-Policy', contentPolicy);
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    // Another site can point its own name at 127.0.0.1, but its requests then carry that name.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.host ?? ''))
      return refuse(response, 403, 'Unknown host');
    if (method !== 'GET' && method !== 'HEAD') return refuse(response, 405, 'Read only');
    const file = files[byUrl.get(url) ?? -1];
    if (file) {
      response.writeHead(200, {
        'Content-Type': 'application/octet-stream',
        'Content-Length': file.blob.size,
        'Cache-Control': 'no-store',
      });
      pipeline(chunksOf(plainFile(file)), response).catch(() => response.destroy());
    } else if (url === `/${SERVED_PATH}`) {
      response.writeHead(200, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' });
      void reopen().then((served) => response.end(JSON.stringify(served)));
    } else {
      // The app needs no ranges, and sirv throws on a backward one.
      delete headers.range;
      app(request, response, () => refuse(response, 404, 'Not found'));
    }
  });
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain' }).end(reason);
}

export async function listen(server: Server, port?: number): Promise<string> {
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port < 65_536)) {
    throw new Refusal('The port must be a whole number from 0 to 65535.');
  }
  try {
    await once(server.listen(port ?? USUAL_PORT, '127.0.0.1'), 'listening');
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    const busy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new Refusal(
      `Cannot serve on port ${port}: ${busy ? 'it is in use' : messageOf(error)}. Choose another with --port.`,
    );
  }
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
