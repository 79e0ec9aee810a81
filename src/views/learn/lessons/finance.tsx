import { range } from 'd3';
import { risk } from '../../../core/portfolio/moments';
import { riskyShare, sharpeRatio } from '../../../core/portfolio/sharpe';
import { Aversion } from '../controls';
import { threeFunds } from '../examples';
import { PlaneFigure } from '../figures/PlaneFigure';
import { limits, sceneOf, type Scene } from '../scene';
import { aversion, correlationFrom, RiskFree, sceneSlider } from '../variables';
import { weightLines } from './choosing';
import { charted, live, percent, tex, wordsFor, type Lesson } from './lesson';

/** Many assets cannot all move against each other, so their common correlation is never below 0. */
const correlation = correlationFrom(0);
const rhoOf = correlation.get;

/** The risk of equal weights on `count` assets like the scene's first. */
const spreadRisk = ({ items }: Scene, count: number, rho: number): number =>
  items[0].sigma * Math.sqrt(rho + (1 - rho) / count);

const counts = range(1, limits.count[1] + 1);

const RiskAgainstCount = charted((scene) => {
  const [rho, { sigma }] = [rhoOf(scene), scene.items[0]];
  const along = (shared: number) => counts.map((count) => 100 * spreadRisk(scene, count, shared));
  const floor = counts.map(() => 100 * spreadRisk(scene, Infinity, rho));
  return {
    id: 'diversification',
    title: 'Risk of an equal mix',
    at: counts,
    x: { title: 'Number of stocks n', ticks: [1, 10, 20, 30, 40, 50], format: String },
    y: { title: 'Risk σ (% a year)', domain: [0, 105 * sigma] },
    cursor: scene.count,
    lines: [
      { name: 'Your stocks', values: along(rho), tone: 'accent', bold: true },
      { name: 'Market risk', values: floor, tone: 'text', dash: 'dashed' },
      { name: 'Unrelated stocks', values: along(0), tone: 'faint' },
    ],
  };
});

const stocks = sceneSlider('count', { label: 'Number of stocks n', step: 1 });

const stock = { name: 'Stock', mu: 0.08, sigma: 0.4 };

export const diversification = (money: boolean): Lesson => ({
  id: 'diversification',
  title: 'Diversification',
  source: 'Markowitz 1952',
  scene: sceneOf({}, [[0.25]], { items: [stock, stock], money: true, count: 4 }),
  figures: [RiskAgainstCount],
  steps: [
    {
      text: `${wordsFor(money).say('The same ideas came first from finance. An item is now a stock, and its rating is its *return*: the percent it gains in a year.', 'How far can mixing go?')} Say every stock has a risk of 40 %. Split your money equally over n of them. The reward stays the same, but the risk falls. That is *diversification*.`,
      controls: [stocks.Input],
      formula(scene) {
        const [{ sigma }, n, rho] = [scene.items[0], live(scene.count, 0), live(rhoOf(scene))];
        return tex`\sigma = \sigma_\text{stock}\sqrt{\rho + (1 - \rho)/n} = ${percent(sigma, 0)} \cdot \sqrt{${rho} + (1 - ${rho})/${n}} = ${percent(spreadRisk(scene, scene.count, rhoOf(scene)))}`;
      },
    },
    {
      text: 'Part of a stock’s risk is its own, and that part averages away. But stocks also rise and fall together, with correlation ρ. That shared part is *market risk*, and no number of stocks removes it. Move ρ.',
      controls: [stocks.Input, correlation.Input],
    },
  ],
  question: {
    text: 'At ρ = 0.25, fifty stocks have a risk of about 21 %. In a crash, stocks fall together, and ρ jumps to 0.8. What is their risk then?',
    options: ['Still about 21 %', 'About 28 %', 'About 36 %'],
    answer: 2,
    task: 'Raise n to 50, and ρ to 0.8.',
    variables: [stocks, correlation],
    solution: [50, 0.8],
    done: (scene) => scene.count >= 45 && rhoOf(scene) >= 0.78 && rhoOf(scene) <= 0.82,
    because:
      'At ρ = 0.8, fifty stocks are almost as risky as one. The floor is 40 % times the square root of ρ. Diversification helps least just when you need it most.',
  },
});

export const capitalMarketLine: Lesson = {
  id: 'capital-market-line',
  title: 'The capital market line',
  source: 'Tobin 1958; Sharpe 1966',
  scene: { ...threeFunds, b: 5 },
  figures: [PlaneFigure],
  onward: 'frontier',
  steps: [
    {
      text: 'Here are three funds. Add cash, which earns a *risk-free rate* r. Mixes of cash and one portfolio lie on a straight line. Its slope is that portfolio’s *Sharpe ratio*: its reward above r, for each unit of risk. The steepest such line just touches the frontier. It is the *capital market line*. Move the rate.',
      layers: ['frontier', 'capital'],
      controls: [RiskFree],
      formula: ({ riskFree, portfolios: { sharpe } }) =>
        sharpe
          ? tex`\text{Sharpe ratio} = \dfrac{\mu - r}{\sigma} = \dfrac{${percent(sharpe.mean)} - ${percent(riskFree)}}{${percent(risk(sharpe))}} = ${live(sharpeRatio(sharpe, riskFree))}`
          : tex`\text{Cash pays more than any fund, so there is no such line.}`,
    },
    {
      text: 'Without cash, your best point is the utility optimum. The line lies above it, so do better: put a share y of your money in the *maximum-Sharpe* portfolio, and keep the rest in cash. A share above 1 means borrowing. Textbooks write risk aversion as A, which is 2b.',
      layers: ['frontier', 'capital', 'optimum', 'cash'],
      controls: [RiskFree, Aversion],
      formula: ({ items, riskFree, b, portfolios: { sharpe } }) =>
        sharpe && [
          tex`y = \dfrac{\mu - r}{A\sigma^2} = \dfrac{${live(sharpe.mean - riskFree, 3)}}{${live(2 * b, 1)} \cdot ${live(risk(sharpe), 3)}^2} = ${live(riskyShare(sharpe, riskFree, b))}`,
          ...weightLines(items, sharpe),
        ],
    },
  ],
  question: {
    text: 'Two investors can both hold cash. One is far more cautious. How do their holdings differ?',
    options: ['The cautious one picks safer funds', 'Same mix of funds, but more cash', 'Not at all'],
    answer: 1,
    variables: [aversion],
    task: 'Raise b to 20. Watch y, and the weights of the three funds.',
    solution: [20],
    done: ({ b }) => b >= 15,
    because:
      'The optimum slides down the line toward cash, and the mix of funds never changes. Choosing the funds and choosing how much risk to take are separate decisions.',
  },
};
