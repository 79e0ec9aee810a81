import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

/** Starts peers.py on the likes, if TANGENCY_PYTHON names an interpreter. */
export async function startPeers(likes) {
  // These two would hold OpenBLAS back from the best code that it has for this processor.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  if (!env.TANGENCY_PYTHON) return undefined;
  const script = fileURLToPath(new URL('peers.py', import.meta.url));
  const python = spawn(env.TANGENCY_PYTHON, [script], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  await once(python, 'spawn');
  const lines = createInterface(python.stdout)[Symbol.asyncIterator]();

  async function answer() {
    const { done, value } = await lines.next();
    if (done)
      throw new Error('The peers stopped. They need numpy, scipy, scikit-surprise and threadpoolctl.');
    return JSON.parse(value);
  }
  const send = (message) => python.stdin.write(`${JSON.stringify(message)}\n`);

  const versions = await answer();
  send(likes);
  return {
    versions,
    time(job, settings) {
      send([job, settings]);
      return answer();
    },
    close: () => python.stdin.end(),
  };
}
