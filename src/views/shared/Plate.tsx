import { lazy, Suspense, useState, type ReactNode } from 'react';
import type { Frame } from '../../figures/parts/look';
import { toLink } from '../../state/link';
import { useView } from '../../state/view';
import { Dialog } from './Dialog';
import type { FigureSpec } from './figureSpec';
import { IconButton } from './Icon';
import { NumbersTable } from './NumbersTable';
import { useFrame } from './useFrame';

export interface PlateProps extends FigureSpec {
  /** Shown above the figure, in line with its buttons. */
  heading?: ReactNode;
  /** Replaces `draw` on the screen, to add pointer handling or a canvas. */
  live?: (frame: Frame) => ReactNode;
  tools?: ReactNode;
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
      <Suspense>{showing === 'export' && <ExportDialog figure={props} onClose={close} />}</Suspense>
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
