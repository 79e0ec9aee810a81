import type { DataTable } from '../../core/dataTable';
import { formatB } from '../../core/plan/mixes';
import { sides } from '../../core/portfolio/switch';
import { hashText } from '../../core/random';
import { padded } from '../parts/chart';
import { Figure } from '../parts/Figure';
import { At, lineHeight, Lines } from '../parts/Lines';
import type { Domain, Frame } from '../parts/look';
import { round } from '../parts/Text';
import { fitDomain } from '../plane/lists';
import { MixPlot } from '../plane/MixPlot';
import { mixDomain, mixNumbers } from '../plane/mixView';
import { plottedNumbers } from '../plane/plotted';
import { RiskPlot } from '../plane/RiskPlot';
import type { CasePanel, PanelParts } from './casePanel';
import { layOutPanels, panelLetter, type PanelPlace } from './layOutPanels';

export interface PanelOptions extends PanelParts {
  sharedAxes: boolean;
}

const estimatorOf = ({ plot }: CasePanel) => ('mix' in plot ? 'hits' : plot.units.estimator);
const sameUnits = (one: CasePanel, other: CasePanel) => estimatorOf(one) === estimatorOf(other);

/** Names a panel by what it shows, so that an author's changes to its labels follow it to another place. */
function scopeOf(panels: CasePanel[], index: number): string {
  const names = panels.map((panel) =>
    hashText([panel.user, panel.b, panel.setting, estimatorOf(panel)].join()),
  );
  const twins = names.slice(0, index).filter((name) => name === names[index]);
  return `${names[index]}.${twins.length} `;
}

/** Each panel's axes. Only panels that measure reward alike can share them. */
export function panelDomains(panels: CasePanel[], shared: boolean): Domain[] {
  const own = panels.map(({ plot, b }) => ('mix' in plot ? mixDomain(plot) : fitDomain(plot.lists, b)));
  if (!shared) return own;
  return panels.map((panel) => {
    const alike = own.filter((_, k) => sameUnits(panels[k], panel));
    // Each panel's own margin is a share of its own span, which can be too thin on the shared one.
    const span = (axis: 'x' | 'y') =>
      padded(
        alike.flatMap((domain) => domain[axis]),
        alike.length > 1 ? 0.04 : 0,
      );
    const [nearest, farthest] = span('x');
    return { x: ['mix' in panel.plot ? nearest : Math.max(0, nearest), farthest], y: span('y') };
  });
}

interface CasePanelsProps {
  frame: Frame;
  /** One to four. */
  panels: CasePanel[];
  options: PanelOptions;
}

/** Users' cases side by side, after Figures 3 and 8 of Zhang et al. 2013. `layOutPanels` gives the height that it needs. */
export function CasePanels({ frame, panels, options }: CasePanelsProps) {
  const { width, height, size, limits } = frame;
  const places = layOutPanels(panels, options, width / size).places(height / size);
  const domains = panelDomains(panels, options.sharedAxes);
  const summary = panels.map(({ title, user }, k) => `${panelLetter(k)} ${title}: user ${user}.`);
  return (
    <Figure frame={frame} description={`Case study. ${summary.join(' ')}`}>
      {panels.map((panel, k) => {
        const own = {
          ...frame,
          still: true,
          scope: scopeOf(panels, k),
          limits: sameUnits(panel, panels[0]) ? limits : undefined,
        };
        return (
          <Panel key={k} frame={own} panel={panel} domain={domains[k]} place={places[k]} parts={options} />
        );
      })}
    </Figure>
  );
}

interface PanelProps {
  frame: Frame;
  panel: CasePanel;
  domain: Domain;
  place: PanelPlace;
  parts: PanelParts;
}

function Panel({ frame, panel, domain, place, parts }: PanelProps) {
  const { size } = frame;
  const { text, plot, tables } = place;
  const sized = (width: number, height = 0): Frame => ({
    ...frame,
    width: round(width * size),
    height: round(height * size),
  });
  const shared = { frame: sized(plot.width, plot.height), domain, b: panel.b };
  const itemLabels = parts.low ? 'none' : parts.lists ? 'ranks' : 'titles';
  const small = { frame, scale: 0.92 };
  return (
    <At x={place.x * size} y={place.y * size}>
      <Lines frame={frame} lines={text.title} y={0} scale={1.1} bold />
      <Lines {...small} lines={text.about} y={(text.title.length * lineHeight + 0.1) * size} tone="muted" />
      <At y={plot.y * size}>
        {'mix' in panel.plot ? (
          <MixPlot {...shared} view={panel.plot} titled={!parts.low} />
        ) : (
          <RiskPlot {...shared} {...panel.plot} itemLabels={itemLabels} />
        )}
      </At>
      {tables.map(({ draw, x, y, width }) => (
        <At key={y} x={x * size} y={y * size}>
          {draw(sized(width), panel, parts)}
        </At>
      ))}
      <Lines {...small} lines={text.note} y={place.noteY * size} />
    </At>
  );
}

/** How high the panels are at a width, and how they are drawn: whole, and as plots alone for a slide. */
export function caseForms(panels: CasePanel[], options: PanelOptions) {
  const form = (shown: PanelOptions) => ({
    height: (width: number) => layOutPanels(panels, shown, width).height,
    draw: (frame: Frame) => <CasePanels frame={frame} panels={panels} options={shown} />,
  });
  const compact = form({ sharedAxes: options.sharedAxes, low: true });
  return { ...form(options), compact };
}

/** The panels' numbers in one table: each plot's, then its held-out scores. */
export function panelNumbers(panels: CasePanel[]): DataTable {
  const tables = panels.map(({ plot, b }) =>
    'mix' in plot ? mixNumbers(plot, b) : plottedNumbers(plot.lists, b, plot.units),
  );
  const columns = [...new Set([...tables.flatMap((table) => table.columns), 'Held-out score'])];
  const rows = panels.flatMap(({ user, b, names, heldOut = [] }, k) =>
    [
      ...tables[k].rows.map((row) => columns.map((name) => row[tables[k].columns.indexOf(name)] ?? '')),
      ...heldOut.flatMap((result) =>
        sides.map((side) => [names[side], result.measure, ...columns.slice(3).fill(''), result[side]]),
      ),
    ].map((row) => [panelLetter(k), user, formatB(b), ...row]),
  );
  return { columns: ['Panel', 'User', 'b', ...columns], rows };
}
