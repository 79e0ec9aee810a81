import { Fragment, type ReactNode } from 'react';
import { unbroken } from '../../core/numbers';
import type { Block } from '../../reports/section';
import { engine } from '../../workers/engine';
import { Save, TableExport } from '../shared/controls/Save';
import { PageFigure } from '../shared/figure/PageFigure';
import { NumbersTable } from '../shared/Table';
import css from './results.module.css';

/** What the page adds to some blocks, by their ids, to make them answer to the pointer. */
export type Enhancements = Record<string, ReactNode>;

export function BlockView({ block }: { block: Block }) {
  if (block.kind === 'text')
    return block.role === 'heading' ? (
      <h3>{block.text}</h3>
    ) : (
      <p className={block.role}>{unbroken(block.text)}</p>
    );
  if (block.kind === 'figure')
    return <PageFigure ignoresSliders {...block} heading={<h3>{block.title}</h3>} />;
  if (block.kind === 'downloads') {
    return (
      <div className="row">
        {block.files.map(({ label, name, make }) => (
          <Save key={name} name={name} className="" make={() => make(engine)}>
            {label}
          </Save>
        ))}
        <span className="aside">{block.note}</span>
      </div>
    );
  }
  const shown = block.table(false);
  const table = (
    <div className={css.tableBlock}>
      <NumbersTable table={shown} label={block.title} />
      <div className="row spread">
        <p className="aside">{shown.note}</p>
        <TableExport name={block.id} table={(exact) => block.table(exact)} />
      </div>
    </div>
  );
  if (!block.folded) return table;
  return (
    <details>
      <summary>{block.title}</summary>
      {table}
    </details>
  );
}

/** A section's blocks on the page: its words and tables, with any figures beside them. */
export function Blocks({ blocks, enhanced = {} }: { blocks: Block[]; enhanced?: Enhancements }) {
  const shown = blocks.filter((block) => block.kind !== 'figure' || !block.onlyInFile);
  const view = (block: Block, k: number) => (
    <Fragment key={k}>
      {'id' in block && block.id in enhanced ? enhanced[block.id] : <BlockView block={block} />}
    </Fragment>
  );
  const figures = shown.filter(({ kind }) => kind === 'figure').map(view);
  const others = shown.filter(({ kind }) => kind !== 'figure').map(view);
  return (
    <div className={css.blocks} data-figures={figures.length}>
      <div className="stack">
        {others}
        {enhanced.after}
      </div>
      {figures.length > 0 && <div className="side-by-side">{figures}</div>}
    </div>
  );
}
