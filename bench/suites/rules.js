import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3';
import { checkouts } from '../checkouts.js';
import { metered } from '../meter.js';
import { sparseLog, withFolder } from '../synthetic.js';

/** What rules and a deep export add to the answer's processor time and peak memory. */
export const run = ({ dataPath }) =>
  withFolder((folder) => {
    const items = join(folder, 'items.csv');
    writeFileSync(
      items,
      ['item,category', ...range(30_000).map((item) => `${item},c${item % 8}`)].join('\n'),
    );
    const [films, sparse] = [[dataPath('ml-1m.zip')], [sparseLog(folder), items]];
    console.log('| `evaluate --answer-only` | Time | Memory |\n| --- | --: | --: |');
    for (const [name, ...args] of [
      ['ML-1M', ...films],
      ['ML-1M, with rules', ...films, '--exclude', '1,260,2858', '--max-per', 'genres=2'],
      ['Sparse log', ...sparse],
      ['Sparse log, with rules', ...sparse, '--exclude', '0,1,2', '--max-per', 'category=2'],
      [
        'Sparse log, exported to a depth of 100',
        ...sparse,
        '--depth',
        '100',
        '--recommendations',
        join(folder, 'lists.csv'),
      ],
    ]) {
      const command = [join(checkouts[0], 'dist/cli/main.js'), 'evaluate', '--answer-only', '--workers', '1'];
      const { seconds, megabytes } = metered(...command, ...args);
      console.log(`| ${name} | ${seconds.toFixed(1)} s | ${megabytes.toFixed(0)} MB |`);
    }
  });
