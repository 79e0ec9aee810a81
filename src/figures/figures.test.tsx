import { test } from 'vitest';
import {
  expectFigure,
  frameOf,
  inventedMix,
  inventedPanel,
  inventedPlot,
  starUnits,
} from '../testing/figures';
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
import { MixPlot } from './plane/MixPlot';
import { mixDomain } from './plane/mixView';
import { PlacesAlongB } from './plane/PlacesAlongB';
import { RiskPlot } from './plane/RiskPlot';

const { names, heldOut } = inventedPanel();
const { lists } = inventedPlot();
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
  plot: inventedMix,
  b: 0.6,
  heldOut: undefined,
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
      frame={frameOf(640, Math.ceil(13 * heightAlongB(lists)), { standalone: true })}
      lists={lists}
      domain={[0.08, 800]}
      b={8}
      rule="Dom"
    />
  ),
  'mix-plot': (
    <MixPlot frame={frameOf(720, 460)} view={inventedMix} domain={mixDomain(inventedMix)} b={0.6} />
  ),
  'places-along-b': <PlacesAlongB frame={frameOf(640, 110)} view={inventedMix} domain={[0.02, 3]} b={0.6} />,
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
