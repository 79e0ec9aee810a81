import type { ImportedOutput } from '../../../core/models/imported';
import { formatCount } from '../../../core/numbers';

const count = (flags: Uint8Array) => formatCount(flags.reduce((sum, flag) => sum + flag, 0));

export function describeOutput(output: ImportedOutput): string {
  if (output.kind === 'factors')
    return `${output.size} factors for ${count(output.hasUser)} users and ${count(output.hasItem)} items`;
  const { depth, item, mu } = output;
  const listed = new Uint8Array(item.length / depth).map((_, user) => Number(item[user * depth] >= 0));
  return `lists of up to ${depth}${mu ? ', with μ and σ,' : ''} for ${count(listed)} users`;
}
