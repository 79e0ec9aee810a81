import type { ReactNode } from 'react';
import type { Chart } from '../../../figures/parts/chart';
import type { Domain, Frame } from '../../../figures/parts/look';
import { IconButton } from '../controls/Icon';
import { PageFigure, type PageFigureProps } from './PageFigure';
import { PlaneSurface, ZoomButtons, type Handle } from './PlaneSurface';
import { Tooltip } from './Tooltip';
import { useZoom } from './useZoom';

/** What a view says of its plane. */
export interface PlaneSpec extends Pick<PageFigureProps, 'heading' | 'caption' | 'data'> {
  /** The axes until the reader zooms or pans. A new value takes over again. */
  home: Domain;
  /** Axes that hold everything. Given them, the plane has buttons to zoom, and otherwise only one to go home. */
  fit?: () => Domain;
  layOut: (frame: Frame, domain: Domain) => Chart;
  /** `live` is false in a file. */
  draw: (frame: Frame, domain: Domain, live: boolean) => ReactNode;
  /** The optima to drag, and the items, which have a title and a line about them. */
  handles: (chart: Chart) => (Handle & { title?: string; about?: () => string })[];
  lit?: string;
  onLight?: (key: string | undefined) => void;
}

/** Reward against risk, by either method: it pans and zooms, its optima can be dragged, and its items have tooltips. */
export function LivePlane({ home, fit, layOut, draw, handles, lit, onLight, ...figure }: PlaneSpec) {
  const [domain, onDomain] = useZoom(home);
  const viewport = { domain, onDomain };

  function live(frame: Frame) {
    const chart = layOut(frame, domain);
    const all = handles(chart);
    const item = (key?: string) => all.find((handle) => handle.about && handle.key === key);
    const pointed = item(lit);
    return (
      <PlaneSurface chart={chart} {...viewport} handles={all} onPoint={(key) => onLight?.(item(key)?.key)}>
        {draw(frame, domain, true)}
        {pointed && (
          <Tooltip frame={frame} at={pointed}>
            <b>{pointed.title}</b>
            <div className="aside">{pointed.about!()}</div>
          </Tooltip>
        )}
      </PlaneSurface>
    );
  }

  const goHome = <IconButton icon="fit" label="Fit to the items and optima" onClick={() => onDomain(home)} />;
  const tools = fit ? <ZoomButtons {...viewport} onFit={() => onDomain(fit())} /> : domain !== home && goHome;
  const spec = { ...figure, id: 'risk-plot', title: 'Reward and risk', live, tools };
  return <PageFigure {...spec} draw={(frame) => draw(frame, domain, false)} />;
}
