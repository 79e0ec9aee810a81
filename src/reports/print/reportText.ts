import { toText } from '../../io/write/table';
import type { Block } from '../section';
import type { OnePage } from './onePage';

function blockText(block: Block): string | undefined {
  if (block.kind === 'text') return block.text;
  if (block.kind === 'table') return block.folded ? undefined : toText(block.table(false));
  return block.kind === 'figure' ? block.inText && toText(block.inText) : undefined;
}

/** A report for a terminal. */
export const reportText = (parts: OnePage['parts']): string =>
  parts
    .filter(({ blocks }) => blocks.length)
    .map(
      ({ heading, blocks }) =>
        (heading && `${heading}\n`) + blocks.map(blockText).filter(Boolean).join('\n\n'),
    )
    .filter(Boolean)
    .join('\n\n');
