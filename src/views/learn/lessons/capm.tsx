import { deviation, range } from 'd3';
import { alphaOf, requiredReturn } from '../../../core/market/capm';
import { centred } from '../../../core/market/estimate';
import { marketRisk } from '../../../core/market/synthetic';
import { dot } from '../../../core/portfolio/moments';
import { seeded } from '../../../core/random';
import { betaFigure } from '../../../figures/learn/betaFigure';
import { securityMarketFigure } from '../../../figures/learn/securityMarketFigure';
import type { Domain, Range } from '../../../figures/parts/look';
import { threeFunds } from '../examples';
import type { Scene } from '../scene';
import { ownSlider, RiskFree } from '../variables';
import { drawn, live, percent, tex, type Lesson } from './lesson';

const betas = { range: [0, 2] as Range, step: 0.05 };
const inPercent = (label: string, range: Range) => ({ label, range, step: 0.005, factor: 100 });
const stockBeta = ownSlider('beta', 1.3, { label: 'Beta β of the stock', ...betas });
const fundBeta = ownSlider('beta', 1, { label: 'Beta β of your fund', ...betas });
const ownRisk = ownSlider('ownRisk', 0.2, inPercent('Own risk, %', [0, 0.4]));
const marketReward = ownSlider('market', 0.08, inPercent('Reward of the market, %', [0.03, 0.12]));
const fundReward = ownSlider('fund', 0.11, inPercent('Reward of your fund, %', [0, 0.15]));

/** Ten years of monthly surprises with a yearly risk of exactly 1 and no correlation, so that the fitted slope is exactly β. */
const [shared, own] = (() => {
  const rng = seeded('beta');
  const draw = () => centred(Float64Array.from(range(120), () => rng.normal()));
  const [first, second] = [draw(), draw()];
  const slope = dot(first, second) / dot(first, first);
  return [first, second.map((value, k) => value - slope * first[k])].map((values) =>
    values.map((value) => value / deviation(values)! / Math.sqrt(12)),
  );
})();

export const monthsOf = (scene: Scene): { market: number; stock: number }[] =>
  Array.from(shared, (surprise, k) => ({
    market: marketRisk * surprise,
    stock: stockBeta.get(scene) * marketRisk * surprise + ownRisk.get(scene) * own[k],
  }));

const riskOfStock = (scene: Scene) => Math.hypot(stockBeta.get(scene) * marketRisk, ownRisk.get(scene));

export const beta: Lesson = {
  id: 'beta',
  title: 'Beta',
  source: 'Sharpe 1963',
  scene: threeFunds,
  figures: [drawn((scene) => betaFigure(monthsOf(scene), stockBeta.get(scene)))],
  steps: [
    {
      text: 'The *market* is all stocks held together. Each dot is one month: how far the market was from its mean, and how far one stock was from its own. The slope of the line that fits best is the stock’s *beta* β. At β = 2, it moves 2 % for each 1 % that the market moves. Move β.',
      controls: [stockBeta.Input],
      formula: (scene) =>
        tex`\beta = \dfrac{\text{Cov}(\text{stock}, \text{market})}{\sigma_\text{market}^2} = \dfrac{${live(stockBeta.get(scene) * marketRisk ** 2, 4)}}{${live(marketRisk)}^2} = ${live(stockBeta.get(scene))}`,
    },
    {
      text: 'That splits the stock’s risk in two. Along the line is *systematic risk*, which it shares with the market. The scatter around the line is its *own risk*. Among many stocks the scatter averages away, and only the slope is left.',
      controls: [stockBeta.Input, ownRisk.Input],
      formula: (scene) =>
        tex`\sigma^2 = \beta^2\sigma_\text{market}^2 + \sigma_\text{own}^2 = ${live(stockBeta.get(scene))}^2 \cdot (${percent(marketRisk, 0)})^2 + (${percent(ownRisk.get(scene))})^2 = (${percent(riskOfStock(scene))})^2`,
    },
  ],
  question: {
    text: 'A lawsuit doubles the stock’s own risk, from 20 % to 40 %. What happens to its beta?',
    options: ['It doubles', 'It rises a little', 'It stays the same'],
    answer: 2,
    task: 'Raise its own risk to 40 %, and watch the line.',
    variables: [ownRisk],
    solution: [0.4],
    because:
      'Its risk σ grows from 27.9 % to 44.5 %, but the dots only spread around the same line, whose slope is still 1.3. A risky stock need not have a high beta.',
  },
};

const domain: Domain = { x: [-0.1, 2.15], y: [-0.01, 0.17] };
const marketOf = (scene: Scene) => ({ name: 'The market', mu: marketReward.get(scene) });
const required = (scene: Scene, beta: number) =>
  requiredReturn(beta, marketReward.get(scene), scene.riskFree);
const lineAt = (scene: Scene, beta: number) =>
  tex`${percent(scene.riskFree)} + ${live(beta)} \cdot (${percent(marketReward.get(scene))} - ${percent(scene.riskFree)})`;

const PricedStock = drawn((scene) => {
  const beta = stockBeta.get(scene);
  const assets = [{ name: 'The stock', beta, mu: required(scene, beta) }];
  return securityMarketFigure({ index: marketOf(scene), assets }, scene.riskFree, domain);
});

export const securityMarketLine: Lesson = {
  id: 'security-market-line',
  title: 'The security market line',
  source: 'Sharpe 1964; Lintner 1965',
  scene: threeFunds,
  figures: [PricedStock],
  steps: [
    {
      text: 'If all investors agree on μ and σ, they all hold the same maximum-Sharpe mix, so that mix must be the market. A stock then adds to their risk only through its beta, and they are paid for nothing else. This is the *capital asset pricing model*, or CAPM. Move β.',
      controls: [stockBeta.Input],
      formula: (scene) =>
        tex`\mu = r + \beta\,(\mu_\text{market} - r) = ${lineAt(scene, stockBeta.get(scene))} = ${percent(required(scene, stockBeta.get(scene)))}`,
    },
    {
      text: 'So every asset should lie on one line, from cash at β = 0 through the market at β = 1. It is the *security market line*. Its slope is the *market premium*: what the market earns above cash. The capital market line has σ across, and holds only the best mixes. This one has β, and holds everything.',
      controls: [stockBeta.Input, marketReward.Input, RiskFree],
    },
  ],
  question: {
    text: 'A bank has σ = 25 % and β = 1.3. A gold miner has σ = 40 % and β = 0.5. By the CAPM, which should earn more?',
    options: ['The miner, as it is riskier', 'The bank', 'Both the same'],
    answer: 1,
    task: 'The stock is now the bank. Lower β to the miner’s 0.5.',
    variables: [stockBeta],
    solution: [0.5],
    because:
      'The bank should earn 9.8 %, and the miner 5.0 %. Most of the miner’s risk is its own. Anyone can diversify that away, so nobody is paid to bear it.',
  },
};

const fundOf = (scene: Scene) => ({
  name: 'Your fund',
  beta: fundBeta.get(scene),
  mu: fundReward.get(scene),
});

const Funds = drawn((scene) => {
  const assets = [
    fundOf(scene),
    { name: 'Steady fund', beta: 0.4, mu: 0.06 },
    { name: 'Costly fund', beta: 1.2, mu: 0.07 },
  ];
  return securityMarketFigure({ index: marketOf(scene), assets }, scene.riskFree, domain, true);
});

export const alpha: Lesson = {
  id: 'alpha',
  title: 'Alpha',
  source: 'Jensen 1968',
  scene: threeFunds,
  figures: [Funds],
  onward: 'betas',
  steps: [
    {
      text: 'Real funds do not lie on the line. A fund’s height above it is its *alpha* α: the reward that its beta does not explain. The Steady fund earns less than the market, yet its alpha is above 0. Move your fund’s reward.',
      controls: [fundReward.Input],
      formula: (scene) => [
        tex`\alpha = \mu - [r + \beta\,(\mu_\text{market} - r)]`,
        tex`= ${percent(fundReward.get(scene))} - [${lineAt(scene, fundBeta.get(scene))}] = ${percent(alphaOf(fundOf(scene), marketReward.get(scene), scene.riskFree))}`,
      ],
    },
    {
      text: 'Anyone can reach any point of the line, by mixing the market with cash or by borrowing to buy more of it. So the line is the *benchmark*, and only alpha can be skill. It can also be luck: it is estimated from the past, as the next lessons show.',
      controls: [fundReward.Input, fundBeta.Input],
    },
  ],
  question: {
    text: 'Your fund earns 11 %, while the market earns 8 % and cash 2 %. Then you learn that its beta is 1.8. What is its alpha?',
    options: ['Still 3 %', 'Smaller, but above 0', 'Below 0'],
    answer: 2,
    task: 'Raise its β to 1.8.',
    variables: [fundBeta],
    solution: [1.8],
    because:
      'Borrowing to hold the market at β = 1.8 earns 12.8 %, so the fund’s alpha is −1.8 %. It beat the market only by taking more of the market’s risk.',
  },
};
