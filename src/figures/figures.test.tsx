import { test } from 'vitest';
import { ruleNames } from '../core/portfolio/switch';
import { expectFigure, frameOf, inventedPanel, portfolioOf, starUnits } from '../testing/figures';
import { AlongB, heightAlongB } from './AlongB';
import { CasePanels } from './cases/CasePanels';
import { layOutPanels } from './cases/layOutPanels';
import { ChanceTrail } from './ChanceTrail';
import { BinBars, LongTail } from './DatasetShape';
import { paperFrame, paperPresets, Sheet } from './file/Sheet';
import { HeldOutBars } from './HeldOutBars';
import { LineChart } from './LineChart';
import { palettes } from './parts/look';
import { fitDomain } from './plane/lists';
import { plottedLists } from './plane/plotted';
import { RiskPlot } from './plane/RiskPlot';

const { userPortfolios, names, titles, heldOut } = inventedPanel();
const lists = plottedLists(userPortfolios, names, titles);
const plot = { lists, domain: fitDomain(lists, 8), b: 8, units: starUnits };
const column = { ...paperFrame(paperPresets.column), palette: palettes.greyscale };
const all = { attributes: true, history: true, lists: true, heldOut: true, sharedAxes: true };

const caseStudy = (width, panels, options) => (
  <CasePanels
    frame={frameOf(width, Math.ceil(13 * layOutPanels(panels, options, width / 13).height))}
    panels={panels}
    options={options}
  />
);

const second = inventedPanel({
  title: 'A title so long that it has to go on to a second line, even in a panel of this width',
  note: 'A note under the panel.\nIts second line has μ, σ and a Donaudampfschifffahrtsgesellschaftskapitänsmützenabzeichenherstellungsbetriebsratsvorsitzender.',
  userPortfolios: {
    ...userPortfolios,
    personalized: portfolioOf(0, [3.4, 3.3, 3.5, 3.41], [0.5, 0.52, 0.55, 0.5], true),
  },
  heldOut: undefined,
  hits: { personalized: [], popular: [] },
  history: [],
  historySummary: 'none in the training data',
});

const titled = { frame: frameOf(360, 200), description: 'Synthetic.' };

const figures = {
  'risk-plot': <RiskPlot frame={frameOf(720, 460)} {...plot} />,
  'risk-plot-far-optima': (
    <RiskPlot frame={frameOf(720, 460, { palette: palettes.dark })} {...plot} b={0.2} />
  ),
  'risk-plot-thumbnail': <RiskPlot frame={frameOf(90, 60, { size: 6.5 })} {...plot} bare />,
  'risk-plot-one-column': (
    <Sheet
      frame={column}
      caption="Reward and risk. User 7, BPR, paper estimator, n = 4, b = 8. Data: synthetic, seed 1."
    >
      <RiskPlot frame={column} {...plot} />
    </Sheet>
  ),
  'along-b': (
    <AlongB
      rules={ruleNames}
      frame={frameOf(640, Math.ceil(13 * heightAlongB(lists, ruleNames)), { standalone: true })}
      lists={lists}
      domain={[0.08, 800]}
      b={8}
      rule="Dom"
    />
  ),
  'held-out': <HeldOutBars frame={frameOf(480, 52)} results={heldOut} names={names} />,
  'chance-trail': (
    <ChanceTrail
      frame={frameOf(420, 190, { standalone: true })}
      counts={[0, 1, 2, 5, 12, 24]}
      chances={[0.5, 0.52, 0.58, 0.56, 0.7, 0.81]}
      threshold={0.75}
    />
  ),
  'line-chart': (
    <LineChart
      {...titled}
      at={[0.1, 1, 10, 100]}
      lines={[
        { name: 'Opt-BPR', values: [0.3, 0.34, 0.35, 0.33], tone: 'personalized', bold: true },
        { name: 'Opt-Dom', values: [0.31, 0.33, 0.34, 0.331], tone: 'text', dash: 'dashed' },
        { name: 'Opt-POP', values: [0.2, 0.21, 0.2, 0.19], tone: 'popular' },
      ]}
      x={{ title: 'Risk aversion b', log: true }}
      y={{ title: 'NDCG@5' }}
      cursor={3}
      points
    />
  ),
  'bin-bars': (
    <BinBars
      {...titled}
      x="Rating"
      y="Rows"
      bins={[60, 110, 270, 340, 210].map((count, k) => ({ label: String(k + 1), count }))}
    />
  ),
  'long-tail': (
    <LongTail
      {...titled}
      x="Items by rank"
      y="Rows"
      tail={Int32Array.from({ length: 40 }, (_, k) => 400 / (k + 1))}
    />
  ),
  'case-wide': caseStudy(940, [inventedPanel()], all),
  'case-pair': caseStudy(940, [inventedPanel(), second], all),
  'case-plots-only': caseStudy(940, [inventedPanel(), second], {
    ...all,
    attributes: false,
    history: false,
    lists: false,
    heldOut: false,
  }),
};

test.each(Object.entries(figures))('%s', (name, figure) => expectFigure(name, figure));
