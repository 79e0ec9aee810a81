import type { CasePanel } from '../../core/policies/casePanel';
import { sides } from '../../core/portfolio/switch';
import { hashText } from '../../core/random';
import { HeldOutBars } from '../HeldOutBars';
import { padded } from '../parts/chart';
import { Figure } from '../parts/Figure';
import { At, lineHeight, Lines } from '../parts/Lines';
import type { Domain, Frame } from '../parts/look';
import { round } from '../parts/Text';
import { fitDomain, type PlottedList } from '../plane/lists';
import { plottedNumbers, plottedLists } from '../plane/plotted';
import { RiskPlot } from '../plane/RiskPlot';
import {
  barsHeight,
  layOutPanels,
  listGap,
  panelLetter,
  type PanelParts,
  type PanelPlace,
} from './layOutPanels';
import { Heading } from './Heading';
import { PanelHistory } from './PanelHistory';
import { PanelList } from './PanelList';
import { PanelReasons } from './PanelReasons';

export interface PanelOptions extends PanelParts {
  sharedAxes: boolean;
}

const listsOf = ({ userPortfolios, names, titles }: CasePanel) => plottedLists(userPortfolios, names, titles);

const sameUnits = (one: CasePanel, other: CasePanel) => one.units.reward === other.units.reward;

/** Names a panel by what it shows, so that an author's changes to its labels follow it to another place. */
function scopeOf(panels: CasePanel[], index: number): string {
  const names = panels.map(({ user, b, setting, units }) =>
    hashText([user, b, setting, units.estimator].join()),
  );
  const twins = names.slice(0, index).filter((name) => name === names[index]);
  return `${names[index]}.${twins.length} `;
}

/** Each panel's axes. Only panels that measure reward alike can share them. */
export function panelDomains(panels: CasePanel[], shared: boolean): Domain[] {
  const own = panels.map((panel) => fitDomain(listsOf(panel), panel.b));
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
    return { x: [Math.max(0, nearest), farthest], y: span('y') };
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
      {panels.map((panel, k) => (
        <Panel
          key={k}
          frame={{
            ...frame,
            still: true,
            scope: scopeOf(panels, k),
            limits: sameUnits(panel, panels[0]) ? limits : undefined,
          }}
          panel={panel}
          lists={listsOf(panel)}
          domain={domains[k]}
          place={places[k]}
          parts={options}
        />
      ))}
    </Figure>
  );
}

interface PanelProps {
  frame: Frame;
  panel: CasePanel;
  lists: PlottedList[];
  domain: Domain;
  place: PanelPlace;
  parts: PanelParts;
}

function Panel({ frame, panel, lists, domain, place, parts }: PanelProps) {
  const { size } = frame;
  const { text, plot, tables } = place;
  const sized = (width: number, height = 0): Frame => ({
    ...frame,
    width: round(width * size),
    height: round(height * size),
  });
  const listWidth = (tables.width - listGap) / 2;
  const ticked = sides.some((side) => panel.hits[side].includes(true));
  const small = { frame, scale: 0.92 };
  return (
    <At x={place.x * size} y={place.y * size}>
      <Lines frame={frame} lines={text.title} y={0} scale={1.1} bold />
      <Lines {...small} lines={text.about} y={(text.title.length * lineHeight + 0.1) * size} tone="muted" />
      <At y={plot.y * size}>
        <RiskPlot
          frame={sized(plot.width, plot.height)}
          lists={lists}
          domain={domain}
          b={panel.b}
          units={panel.units}
          itemLabels={parts.low ? 'none' : parts.lists ? 'ranks' : 'titles'}
        />
      </At>
      <At x={tables.x * size}>
        {parts.lists &&
          sides.map((side, k) => (
            <At key={side} x={k * (listWidth + listGap) * size} y={place.listsY * size}>
              <PanelList
                frame={sized(listWidth)}
                list={lists[k]}
                b={panel.b}
                hits={parts.heldOut ? panel.hits[side] : undefined}
              />
            </At>
          ))}
        {parts.heldOut && (
          <At y={place.barsY * size}>
            <Heading
              frame={sized(tables.width)}
              name="Held-out result"
              remark={
                !panel.heldOut
                  ? 'none: nothing liked in the test data'
                  : parts.lists && ticked
                    ? '✓ liked in the test data'
                    : ''
              }
            />
            <At y={(lineHeight + 0.3) * size}>
              {panel.heldOut && (
                <HeldOutBars frame={sized(tables.width, barsHeight)} results={panel.heldOut} />
              )}
            </At>
          </At>
        )}
        {parts.history && (
          <At y={place.historyY * size}>
            <PanelHistory frame={sized(tables.width)} panel={panel} />
          </At>
        )}
        {parts.reasons && (
          <At y={place.reasonsY * size}>
            <PanelReasons frame={sized(tables.width)} panel={panel} list={lists[0]} />
          </At>
        )}
      </At>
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
  const compact = form({
    ...options,
    attributes: false,
    history: false,
    lists: false,
    heldOut: false,
    reasons: false,
    low: true,
  });
  return { ...form(options), compact };
}

/** The panels' numbers in one table: each list's items and optimum, then its held-out scores. */
export function panelNumbers(panels: CasePanel[]) {
  const tables = panels.map((panel) => plottedNumbers(listsOf(panel), panel.b, panel.units));
  const rows = panels.flatMap(({ user, b, names, heldOut = [] }, k) =>
    [
      ...tables[k].rows.map((row) => [...row, '']),
      ...heldOut.flatMap((result) =>
        sides.map((side) => [names[side], result.measure, '', '', '', result[side]]),
      ),
    ].map((row) => [panelLetter(k), user, b, ...row]),
  );
  return { columns: ['Panel', 'User', 'b', ...tables[0].columns, 'Held-out score'], rows };
}
