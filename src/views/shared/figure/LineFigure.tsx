import type { ReactNode } from 'react';
import type { RuleName } from '../../../core/portfolio/switch';
import { lineFigure, type LineChartProps, type Series } from '../../../figures/LineChart';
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

/** A line chart under its title. */
export function LineFigure({ id, title, note, height = 22, ignoresSliders, ...chart }: LineFigureProps) {
  return (
    <PageFigure
      {...lineFigure(id, title, chart)}
      height={height || undefined}
      ignoresSliders={ignoresSliders}
      heading={
        <h3>
          {title} <span className="aside">{note}</span>
        </h3>
      }
    />
  );
}

const ruleDashes: Record<RuleName, Series['dash']> = {
  Mean: 'dashed',
  Var: 'dotted',
  Lin: 'solid',
  Quad: 'long',
  Dom: 'solid',
};

/** How a rule's line looks: the chosen rule stands out, and dashes tell the others apart. */
export const ruleLine = (name: RuleName, chosen: RuleName): Omit<Series, 'values'> => ({
  name,
  tone: name === chosen ? 'text' : name === 'Dom' ? 'faint' : 'muted',
  dash: ruleDashes[name],
  bold: name === chosen,
});
