import type { ReactNode } from 'react';
import type { RuleName } from '../../core/portfolio/switch';
import { LineChart, type Line, type LineChartProps } from '../../figures/LineChart';
import { PageFigure } from './PageFigure';

interface LineFigureProps extends Omit<LineChartProps, 'frame' | 'description'> {
  id: string;
  title: string;
  /** After the title. */
  note?: ReactNode;
  /** In type sizes; 0 fills the height that the style sheet gives. */
  height?: number;
  ignoresSliders?: boolean;
}

/** A line chart under its title, with its numbers. */
export function LineFigure({ id, title, note, height = 22, ignoresSliders, ...chart }: LineFigureProps) {
  const { at, lines, x } = chart;
  return (
    <PageFigure
      id={id}
      title={title}
      heading={
        <h3>
          {title} <span className="aside">{note}</span>
        </h3>
      }
      height={height || undefined}
      ignoresSliders={ignoresSliders}
      draw={(frame) => <LineChart frame={frame} description={`${title}.`} {...chart} />}
      data={() => ({
        columns: [x.title ?? '', ...lines.map(({ name }) => name)],
        rows: at.map((value, k) => [value, ...lines.map(({ values }) => values[k])]),
      })}
    />
  );
}

const ruleDashes: Record<RuleName, Line['dash']> = {
  Mean: 'dashed',
  Var: 'dotted',
  Lin: 'solid',
  Quad: 'long',
  Dom: 'solid',
};

/** How a rule's line looks: the chosen rule stands out, and dashes tell the others apart. */
export const ruleLine = (name: RuleName, chosen: RuleName): Omit<Line, 'values'> => ({
  name,
  tone: name === chosen ? 'text' : name === 'Dom' ? 'faint' : 'muted',
  dash: ruleDashes[name],
  bold: name === chosen,
});
