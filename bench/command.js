import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const command = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

/** The JSON of the built `tangency evaluate`. */
export const evaluate = (...args) =>
  JSON.parse(execFileSync(process.execPath, [command, 'evaluate', ...args, '--json'], { stdio: 'pipe' }));

/** Runs `work` with the address of the built app, opened on `paths`. */
export async function withServer(paths, work) {
  const server = spawn(process.execPath, [command, ...paths, '--port', '0', '--no-open']);
  try {
    const [greeting] = await once(server.stdout, 'data');
    return await work(/http\S+/.exec(greeting)[0]);
  } finally {
    server.kill();
  }
}
