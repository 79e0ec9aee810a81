import { palettes, type Frame, type Tone } from '../../figures/parts/look';
import { verdictTones } from '../../figures/report/WhoGains';
import type { Block, SectionReport } from '../section';

export interface OnePage {
  title: string;
  /** The first one's heading is the page's headline. */
  parts: (SectionReport & { heading: string })[];
}

export type FigureBlock = Extract<Block, { kind: 'figure' }>;

/** A part's blocks as they go on paper: figures that follow each other share a row, and what needs a click is left out. */
export function printedRows(blocks: Block[]): (Extract<Block, { kind: 'text' | 'table' }> | FigureBlock[])[] {
  const rows: ReturnType<typeof printedRows> = [];
  for (const block of blocks) {
    const last = rows.at(-1);
    if (block.kind === 'figure' && Array.isArray(last)) last.push(block);
    else if (block.kind === 'figure') rows.push([block]);
    else if (block.kind === 'text' || (block.kind === 'table' && !block.folded)) rows.push(block);
  }
  return rows;
}

/** A figure's frame on paper, at a width and a type size. */
export const printFrame = ({ height = 19 }: FigureBlock, width: number, size: number): Frame => ({
  width,
  height: size * (typeof height === 'function' ? height(width / size) : height),
  size,
  palette: palettes.light,
  still: true,
  standalone: true,
});

export const headlineTone = ({ verdict = 'unclear' }: SectionReport): Tone =>
  verdict === 'unclear' ? 'text' : verdictTones[verdict];
