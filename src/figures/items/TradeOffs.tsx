import { formatShort, layOut, padded } from '../parts/chart';
import { Figure } from '../parts/Figure';
import { At } from '../parts/Lines';
import type { Frame, Tone } from '../parts/look';
import { Dot, Inside, Line, Names, Plot } from '../parts/marks';
import type { Label } from '../parts/placeLabels';

/** One measure, to set accuracy against. */
export interface TradeOff {
  title: string;
  format?: (value: number) => string;
  /** At each step of b, and for each model. */
  along: number[];
  plain: number[];
}

interface TradeOffsProps {
  frame: Frame;
  accuracy: TradeOff;
  measures: TradeOff[];
  models: { name: string; tone: Tone }[];
  step: number;
}

/** In type sizes. */
const [panelHeight, leastPanelWidth] = [21, 19];

const columnsAt = (width: number, panels: number) => (width >= panels * leastPanelWidth ? panels : 1);

export const tradeOffsHeight = (width: number, panels: number): number =>
  (panelHeight * panels) / columnsAt(width, panels);

/** Accuracy against each of some measures: a path along b, a ring at its `step`, and a point for each plain model. */
export function TradeOffs({ frame, ...props }: TradeOffsProps) {
  const { accuracy, measures } = props;
  const columns = columnsAt(frame.width / frame.size, measures.length);
  const [width, height] = [frame.width / columns, (frame.height * columns) / measures.length];
  const panelFrame = (k: number) => ({
    ...frame,
    width,
    height,
    scope: `${k} `,
    limits: { y: frame.limits?.y },
  });
  const summary = [accuracy, ...measures].map(
    ({ title, along }) => `${title} from ${formatShort(along[0])} to ${formatShort(along.at(-1)!)}`,
  );
  return (
    <Figure frame={frame} description={`From the boldest b to the most cautious: ${summary.join('; ')}.`}>
      {measures.map((measure, k) => (
        <At key={measure.title} x={(k % columns) * width} y={Math.floor(k / columns) * height}>
          <Panel frame={panelFrame(k)} measure={measure} {...props} />
        </At>
      ))}
    </Figure>
  );
}

function Panel({ frame, measure, accuracy, models, step }: TradeOffsProps & { measure: TradeOff }) {
  const axis = ({ title, format, along, plain }: TradeOff) => ({
    title,
    format,
    domain: padded([...along, ...plain], 0.12),
  });
  // The panels' measures differ, so no one pair of limits could serve them all.
  const chart = layOut(frame, { ...axis(measure), categorical: true }, axis(accuracy), {
    right: frame.size * 2,
  });
  const path = measure.along.map((value, k): [number, number] => [value, accuracy.along[k]]);
  const at = (k: number) => ({ x: path.at(k)![0], y: path.at(k)![1] });
  const points = models.map(({ name, tone }, k) => ({
    key: `model ${name}`,
    text: name,
    tone,
    x: measure.plain[k],
    y: accuracy.plain[k],
  }));
  const ends = ['bold', 'cautious'].map((key, k): Label => ({
    key,
    text: key,
    tone: 'accent',
    bold: true,
    clearance: 0.7,
    ...at(-k),
  }));
  return (
    <Plot chart={chart}>
      <Inside>
        <Line points={path} tone="accent" />
        {points.map(({ key, x, y, tone }) => (
          <Dot key={key} x={x} y={y} tone={tone} radius={0.3} />
        ))}
        <Dot {...at(step)} tone="accent" shape="circle" radius={0.45} hollow />
      </Inside>
      <Names names={[...ends, ...points]} avoid={[path]} />
    </Plot>
  );
}
