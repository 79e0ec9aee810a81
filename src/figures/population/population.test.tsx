import { range } from 'd3';
import { test } from 'vitest';
import { cases } from '../../core/portfolio/switch';
import { seeded } from '../../core/random';
import { expectFigure, frameOf, starUnits } from '../../testing/figures';
import { paperFrame, paperPresets } from '../file/Sheet';
import { palettes } from '../parts/look';
import { FacetBars } from './FacetBars';
import { gapAxes, layOutUsers, UserPlot } from './UserPlot';
import { WinTieLoss } from './WinTieLoss';

const outcomeNames = ['Personalized won', 'Tie', 'Popular won', 'Both missed', 'Not scored'];
const rng = seeded(1);
const crowd = {
  risk: Float64Array.from(range(40), () => 0.4 * rng.float() - 0.25),
  reward: Float64Array.from(range(40), () => 1.5 * rng.float() - 0.5),
  outcomes: Int8Array.from(range(40), (user) => user % 5),
};
const column = { ...paperFrame(paperPresets.column), palette: palettes.light };

function map(frame) {
  const chart = layOutUsers(frame, gapAxes(crowd, starUnits.factor, 30), outcomeNames);
  const kinds = cases.map((kind) => ({ name: kind.replace('-', ' '), share: 0.25 }));
  return <UserPlot chart={chart} kinds={kinds} quadrants outcomeNames={outcomeNames} crowd={crowd} />;
}

const counts = [
  [10, 4, 12, 7, 3],
  [30, 9, 14, 5, 1],
  [18, 2, 4, 1, 0],
];
const bars = (frame, name, labels, ordered) => (
  <FacetBars
    frame={frame}
    facet={{ name, labels, ordered }}
    counts={counts}
    chosen={[]}
    outcomeNames={outcomeNames}
  />
);

test.each([
  ['dominance-map', map(frameOf(720, 460))],
  ['dominance-map-one-column', map(column)],
  ['facet-ordered', bars({ ...column, height: 150 }, 'History length', ['1', '10', '100'], true)],
  ['facet-named', bars(frameOf(300, 50), 'Job', ['Tom & <Jerry>', '=1+1', 'teacher'], false)],
  [
    'win-tie-loss',
    <WinTieLoss
      key="figure"
      frame={frameOf(420, 120)}
      rows={['P@5', 'NDCG@5', 'MRR@5'].map((label, k) => ({ label, counts: counts[k] }))}
      outcomeNames={outcomeNames}
    />,
  ],
])('%s', (name, figure) => expectFigure(name, figure));
