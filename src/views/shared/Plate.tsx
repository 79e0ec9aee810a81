import { useState, type ReactNode } from 'react';
import type { Frame } from '../../figures/parts/look';
import type { DataTable } from '../../io/write/table';
import { Dialog } from './Dialog';
import { IconButton } from './Icon';
import { NumbersTable } from './NumbersTable';
import { useFrame } from './useFrame';

export interface PlateProps {
  /** Unique within its view; an embed link names the figure by it, and so does an exported file. */
  id: string;
  title: string;
  /** Shown above the figure, in line with its buttons. */
  heading?: ReactNode;
  /** In type sizes. Without it the figure fills the height that the style sheet gives the plate. */
  height?: number;
  /** The figure as plain SVG, for the screen and for export. */
  draw: (frame: Frame) => ReactNode;
  /** Replaces `draw` on the screen, to add pointer handling or a canvas. */
  live?: (frame: Frame) => ReactNode;
  /** The figure's numbers. */
  data: () => DataTable;
  tools?: ReactNode;
}

/** Holds a figure on the page: sizes it, and offers its numbers and its export. */
export function Plate({ id, title, heading, height, draw, live = draw, data, tools }: PlateProps) {
  const [frame, ref] = useFrame();
  const [showing, setShowing] = useState(false);
  return (
    <figure className="plate" data-plate={id} aria-label={title}>
      <div className="plate-head">
        <div className="plate-heading">{heading}</div>
        <div className="plate-tools">
          {tools}
          <IconButton icon="table" label={`Numbers: ${title}`} onClick={() => setShowing(true)} />
        </div>
      </div>
      <div
        className="plate-room"
        ref={ref}
        style={height ? { height: `${height}em`, flex: 'none' } : undefined}
      >
        {frame && live(frame)}
      </div>
      {showing && (
        <Dialog title={title} onClose={() => setShowing(false)}>
          <NumbersTable table={data()} label={title} />
        </Dialog>
      )}
    </figure>
  );
}
