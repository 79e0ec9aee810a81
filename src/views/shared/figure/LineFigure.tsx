import type { ReactNode } from 'react';
import { lineFigure, type LineChartProps } from '../../../figures/LineChart';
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
