import type { ReactNode } from 'react';
import type { DataTable } from '../core/dataTable';
import type { Frame } from './parts/look';

export interface FigureForm {
  /**
   * In type sizes; a function gives the least that the figure needs at a width. Without it the figure fills the
   * height that the style sheet gives it.
   */
  height?: number | ((width: number) => number);
  /** The figure as plain SVG, for the screen and for export. */
  draw: (frame: Frame) => ReactNode;
}

/** What a view says of a figure, from which its numbers, its export and its embed follow. */
export interface FigureSpec extends FigureForm {
  /** Unique within its view; an embed link names the figure by it, and so does an exported file. */
  id: string;
  title: string;
  /** Where a file or an embed needs more room, for the key that the page otherwise gives. */
  heightInFile?: number;
  /** Stands in on a slide that cannot hold the whole figure in readable type. */
  compact?: FigureForm;
  /** The figure's numbers. */
  data: () => DataTable;
  /** Offered with an export. By default it names the view's data and settings. */
  caption?: string;
  /** The view's sliders do nothing to it, and so stay out of its embed. */
  ignoresSliders?: boolean;
}
