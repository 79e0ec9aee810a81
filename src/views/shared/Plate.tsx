import { lazy, Suspense, useState, type ReactNode } from 'react';
import type { Frame } from '../../figures/parts/look';
import type { DataTable } from '../../io/write/table';
import { toLink } from '../../state/link';
import { useView } from '../../state/view';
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
  /**
   * In type sizes; a function gives the least that the figure needs at a width. Without it the figure fills the
   * height that the style sheet gives the plate.
   */
  height?: number | ((width: number) => number);
  /** Where a file needs more room, for what the page says around the figure. */
  heightInFile?: number;
  /** The figure as plain SVG, for the screen and for export. */
  draw: (frame: Frame) => ReactNode;
  /** Replaces `draw` on the screen, to add pointer handling or a canvas. */
  live?: (frame: Frame) => ReactNode;
  /** The figure's numbers. */
  data: () => DataTable;
  tools?: ReactNode;
  /** Offered with an export. By default it names the view's data and settings. */
  caption?: string;
}

const ExportDialog = lazy(async () => ({ default: (await import('../export/ExportDialog')).ExportDialog }));

/** Holds a figure on the page: sizes it, and offers its numbers and its export. An embed shows it alone. */
export function Plate(props: PlateProps) {
  const { id, title, heading, height, draw, live = draw, data, tools } = props;
  const [frame, ref] = useFrame();
  const [showing, setShowing] = useState<'numbers' | 'export'>();
  const alone = useView(({ embed }) => embed === id);
  const close = () => setShowing(undefined);
  const asked = typeof height === 'function' ? height(frame ? frame.width / frame.size : 60) : height;
  const fixed = asked && !(alone && typeof height === 'number');
  return (
    <figure className="plate" data-plate={id} data-alone={alone || undefined} aria-label={title}>
      <div className="plate-head">
        <div className="plate-heading">{heading}</div>
        <div className="plate-tools">
          {tools}
          <IconButton icon="table" label={`Numbers: ${title}`} onClick={() => setShowing('numbers')} />
          <IconButton icon="download" label={`Export: ${title}`} onClick={() => setShowing('export')} />
          {alone && <WholeView />}
        </div>
      </div>
      <div
        className="plate-room"
        ref={ref}
        style={fixed ? { height: `${asked}em`, flex: 'none' } : undefined}
      >
        {frame && live(frame)}
      </div>
      {showing === 'numbers' && (
        <Dialog title={title} onClose={close}>
          <NumbersTable table={data()} label={title} />
        </Dialog>
      )}
      <Suspense>{showing === 'export' && <ExportDialog plate={props} onClose={close} />}</Suspense>
    </figure>
  );
}

/** From an embedded figure to the page that it is part of. */
function WholeView() {
  return (
    <a className="aside whole-view" href={toLink({ ...useView(), embed: undefined })} target="_blank">
      Open in Tangency
    </a>
  );
}
