import { join } from 'node:path';
import { assemblyScript } from '../../tooling/assemblyScript.ts';

/** The mode is the folder of the checkout to bundle. */
export default ({ mode }) => ({
  logLevel: 'error',
  plugins: [assemblyScript(join(mode, 'src/kernels/assembly'))],
  resolve: { alias: { tangency: join(mode, 'src') } },
  ssr: { noExternal: true },
});
