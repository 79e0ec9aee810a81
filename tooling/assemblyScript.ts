import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import compiler from 'assemblyscript/package.json' with { type: 'json' };
import type { Plugin } from 'vite';

const name = 'virtual:kernels';
const resolvedName = `\0${name}`;
const ownFolder = fileURLToPath(new URL('../src/kernels/assembly', import.meta.url));
const cache = fileURLToPath(new URL('../node_modules/.cache/kernels', import.meta.url));

/** Relaxed SIMD stays off: its results depend on the processor. Warning 112 is about helpers that JavaScript never calls. */
const flags = '-O3 --noAssert --enable simd --runtime stub --use abort= --disableWarning 112'.split(' ');

/** The path of the compiled module. The page, its workers, the command and the tests share one compilation. */
async function compile(folder: string, files: string[]): Promise<string> {
  const inputs = [compiler.version, flags, files.map((file) => readFileSync(file, 'utf8'))];
  const path = join(cache, `${createHash('sha256').update(JSON.stringify(inputs)).digest('hex')}.wasm`);
  if (existsSync(path)) return path;

  // Renamed once whole, as another build may be looking for it.
  const draft = join(cache, `${randomUUID()}.wasm`);
  mkdirSync(cache, { recursive: true });
  const { main } = await import('assemblyscript/asc');
  const { error } = await main(['index.ts', '--baseDir', folder, '--outFile', draft, ...flags], {
    stderr: process.stderr,
  });
  if (error) throw error;
  renameSync(draft, path);
  return path;
}

/** Compiles src/kernels/assembly; `virtual:kernels` exports the WebAssembly module as base64. */
export function assemblyScript(folder = ownFolder): Plugin {
  return {
    name: 'assemblyscript',
    resolveId: (id) => (id === name ? resolvedName : undefined),
    async load(id) {
      if (id !== resolvedName) return undefined;
      const files = readdirSync(folder).map((file) => join(folder, file));
      for (const file of files) this.addWatchFile(file);
      return `export default '${readFileSync(await compile(folder, files), 'base64')}';`;
    },
  };
}
