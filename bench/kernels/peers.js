import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

/** Starts peers.py, if TANGENCY_PYTHON names an interpreter. */
export async function startPeers() {
  // These two would hold OpenBLAS back from the best code that it has for this processor.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  if (!env.TANGENCY_PYTHON) return undefined;
  const script = fileURLToPath(new URL('peers.py', import.meta.url));
  const python = spawn(env.TANGENCY_PYTHON, [script], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  await once(python, 'spawn');
  const lines = createInterface(python.stdout)[Symbol.asyncIterator]();

  async function answer() {
    const { done, value } = await lines.next();
    if (done) throw new Error('The peers stopped. They need implicit, cornac, scipy and threadpoolctl.');
    return JSON.parse(value);
  }

  return {
    versions: await answer(),
    ask(job, parameters) {
      python.stdin.write(`${JSON.stringify([job, parameters])}\n`);
      return answer();
    },
    close: () => python.stdin.end(),
  };
}
