import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const name = 'virtual:kernels';
const resolvedName = `\0${name}`;
const folder = fileURLToPath(new URL('../src/kernels/assembly', import.meta.url));

/** Relaxed SIMD stays off: its results depend on the processor. Warning 112 is about helpers that JavaScript never calls. */
const flags =
  '-O3 --noAssert --enable simd --runtime stub --use abort= --disableWarning 112 --outFile kernels.wasm'.split(
    ' ',
  );

async function compile(): Promise<string> {
  const { main } = await import('assemblyscript/asc');
  let base64 = '';
  const { error } = await main(['index.ts', '--baseDir', folder, ...flags], {
    stderr: process.stderr,
    writeFile: (_name, contents) => void (base64 = Buffer.from(contents).toString('base64')),
  });
  if (error) throw error;
  return base64;
}

/** The page and each of its workers are bundled apart, and share one compilation. */
let latest: { source: string; base64: Promise<string> } | undefined;

/** Compiles src/kernels/assembly; `virtual:kernels` exports the WebAssembly module as base64. */
export function assemblyScript(): Plugin {
  return {
    name: 'assemblyscript',
    resolveId: (id) => (id === name ? resolvedName : undefined),
    async load(id) {
      if (id !== resolvedName) return undefined;
      const files = readdirSync(folder).map((file) => join(folder, file));
      for (const file of files) this.addWatchFile(file);
      const source = files.map((file) => readFileSync(file, 'utf8')).join();
      if (latest?.source !== source) latest = { source, base64: compile() };
      return `export default '${await latest.base64}';`;
    },
  };
}
