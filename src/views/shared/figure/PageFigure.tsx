import { range } from 'd3';
import { Suspense, useMemo, useState, type ReactNode } from 'react';
import type { FigureSpec } from '../../../figures/figureSpec';
import type { Frame } from '../../../figures/parts/look';
import { toLink } from '../../../state/formats/link';
import { useView } from '../../../state/view';
import { Dialog } from '../controls/Dialog';
import { IconButton } from '../controls/Icon';
import { later } from '../later';
import { NumbersTable } from '../Table';
import { useFrame } from './useFrame';

export interface PageFigureProps extends FigureSpec {
  /** Shown above the figure, in line with its buttons. */
  heading?: ReactNode;
  /** Replaces `draw` on the screen, to add pointer handling or a canvas. */
  live?: (frame: Frame) => ReactNode;
  tools?: ReactNode;
}

const ExportDialog = later(async () => (await import('../../export/ExportDialog')).ExportDialog);

const heightAt = (height: FigureSpec['height'], width: number) =>
  typeof height === 'function' ? height(width) : height;

/** In pixels. */
const smallestType = 9;

/** An embed has the height that its host gives. A figure that needs more takes smaller type, and only then scrolls. */
function frameAlone(room: Frame, height: FigureSpec['height']): Frame {
  const needed = (size: number) =>
    typeof height === 'function' ? Math.ceil(height(room.width / size) * size) : 0;
  const size =
    range(room.size, smallestType, -0.25).find((one) => needed(one) <= room.height) ?? smallestType;
  return { ...room, size, height: Math.max(room.height, needed(size)), standalone: true };
}

/** Holds a figure on the page: sizes it, and offers its numbers and its export. An embed shows it alone. */
export function PageFigure(props: PageFigureProps) {
  const { id, title, heading, draw, live = draw, data, tools, ignoresSliders } = props;
  const [room, ref] = useFrame();
  const [showing, setShowing] = useState<'numbers' | 'export'>();
  const alone = useView(({ embed }) => embed === id);
  const close = () => setShowing(undefined);
  const { height, heightInFile = height } = props;
  const frame = useMemo(
    () => (room && alone ? frameAlone(room, heightInFile) : room),
    [room, alone, heightInFile],
  );
  const asked = alone ? undefined : heightAt(height, room ? room.width / room.size : 60);
  return (
    <figure
      className="page-figure"
      data-figure={id}
      data-alone={alone || undefined}
      data-ignores-sliders={ignoresSliders || undefined}
      data-height={room && heightAt(heightInFile, room.width / room.size)}
      aria-label={title}
    >
      <div className="figure-head">
        <div className="figure-heading">{heading}</div>
        <div className="figure-tools">
          {tools}
          <IconButton icon="table" label={`Numbers: ${title}`} onClick={() => setShowing('numbers')} />
          <IconButton icon="download" label={`Export: ${title}`} onClick={() => setShowing('export')} />
          {alone && <WholeView />}
        </div>
      </div>
      <div
        className="figure-area"
        ref={ref}
        style={asked ? { height: `${asked}em`, flex: 'none' } : undefined}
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
