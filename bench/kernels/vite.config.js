import { assemblyScript } from '../../tooling/assemblyScript.ts';

export default { plugins: [assemblyScript()] };
