import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { checkouts } from './checkouts.js';

const commandOf = (checkout = checkouts[0]) => join(checkout, 'dist/cli/main.js');

/** The JSON of the built `tangency evaluate`. */
export const evaluate = (...args) =>
  JSON.parse(execFileSync(process.execPath, [commandOf(), 'evaluate', ...args, '--json'], { stdio: 'pipe' }));

/** Runs `work` with the address of the built app, opened on `paths`. */
export async function withServer(paths, work, checkout) {
  const server = spawn(process.execPath, [commandOf(checkout), ...paths, '--port', '0', '--no-open']);
  try {
    const [greeting] = await once(server.stdout, 'data');
    return await work(/http\S+/.exec(greeting)[0]);
  } finally {
    server.kill();
  }
}
