import { useMemo } from 'react';
import { quadraticUtility, risk } from '../../../core/portfolio/moments';
import { optimumAt } from '../../../core/portfolio/path';
import { buildPortfolio } from '../../../core/portfolio/portfolio';
import { caseOf, cases, ruleNames, rules, sides } from '../../../core/portfolio/switch';
import type { Domain } from '../../../figures/parts/look';
import { plotted } from '../../../figures/plane/plotted';
import { caseName } from '../../../reports/wording';
import { LiveRiskPlot } from '../../shared/figure/LiveRiskPlot';
import { ToneMark } from '../../shared/ToneMark';
import { Aversion } from '../controls';
import css from '../learn.module.css';
import { bRange, sceneOf, type Item, type Scene, type LiveScene, type StageProps } from '../scene';
import { aversion } from '../variables';
import { live, tex, type Lesson } from './lesson';

const names = { personalized: 'Personalized', popular: 'Popular' };
const units = { estimator: 'Invented lists', reward: 'stars', offset: 0, factor: 1 };
const home: Domain = { x: [0, 1.3], y: [2.7, 5] };

/** Three films around a typical one. */
const listAround = (titles: string[], mu: number, sigma: number): Item[] =>
  titles.map((name, k) => ({ name, mu: mu + [-0.2, 0, 0.2][k], sigma: sigma * [0.85, 1.15, 1.3][k] }));

const popular = listAround(['Comedy', 'Cartoon', 'Fantasy'], 3.8, 0.55);
const sceneAround = (mu: number, sigma: number) =>
  sceneOf({}, [[0.2], [0.2, 0.2]], { items: listAround(['Western', 'Mystery', 'Thriller'], mu, sigma) });

/** The scene's items are the personalized list. */
export const scenes = {
  'personalized-dominates': sceneAround(4.4, 0.3),
  'popular-dominates': sceneAround(3.2, 0.85),
  'personalized-riskier': sceneAround(4.4, 0.85),
  'popular-riskier': sceneAround(3.2, 0.3),
};

/** Without short positions, which at a small b would carry both optima far from their films and into another case. */
const listsOf = (items: Item[]) =>
  [items, popular].map((films, k) => {
    const estimates = {
      mu: films.map(({ mu }) => mu),
      sigma: films.map(({ sigma }) => sigma),
      correlation: () => 0.2,
    };
    const titles = films.map(({ name }) => name);
    return plotted(buildPortfolio([...films.keys()], estimates, true), names[sides[k]], sides[k], titles);
  });

export const optimaOf = ({ items, b }: Scene) => listsOf(items).map(({ path }) => optimumAt(path, b));

function TwoLists({ items, b, edit }: StageProps) {
  const lists = useMemo(() => listsOf(items), [items]);
  return <LiveRiskPlot {...{ lists, units, home, b }} range={bRange} onB={(value) => edit({ b: value })} />;
}

function Cases({ edit, ...scene }: StageProps) {
  const [own, popular] = optimaOf(scene);
  return (
    <div className={`row ${css.choices}`} role="group" aria-label="Case">
      {cases.map((kind) => (
        <button
          key={kind}
          type="button"
          aria-pressed={caseOf(own, popular) === kind}
          onClick={() => edit({ items: scenes[kind].items, b: scenes[kind].b })}
        >
          {caseName(names, kind)}
        </button>
      ))}
    </div>
  );
}

function Rules(scene: LiveScene) {
  const [own, popular] = optimaOf(scene);
  return (
    <ul className={`row ${css.choices}`} aria-label="What each rule chooses">
      {ruleNames.map((name) => {
        const side = rules[name].choose(own, popular, scene.b);
        return (
          <li key={name} className="well">
            <span>
              <b>{name}</b> <span className="aside">{rules[name].criterion?.formula}</span>
            </span>
            <span className={side}>
              <ToneMark tone={side} /> {names[side]}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

export const switching: Lesson = {
  id: 'switching',
  title: 'To personalize or not',
  source: 'Zhang et al. 2013, Eq. 21–25 and Figures 3 and 4',
  scene: scenes['personalized-riskier'],
  figures: [TwoLists],
  onward: 'explore',
  steps: [
    {
      text: 'There are two lists to offer: one *personalized* for this viewer, and the *popular* one. Each has its own frontier and its own optimum. Compare the two optima, and there are *four cases*. Try each. In two, one list dominates, and the choice is easy.',
      controls: [Cases],
      formula: (scene) =>
        optimaOf(scene).map(
          (optimum, k) =>
            tex`\text{${names[sides[k]]}: } \mu = ${live(optimum.mean)},\ \sigma = ${live(risk(optimum))}`,
        ),
    },
    {
      text: 'In the other two, more reward comes with more risk, so you need a *switch rule*. Mean takes the higher reward. Var takes the lower risk. Lin and Quad take the higher score, after a charge for risk. Dom personalizes unless the popular list dominates.',
      controls: [Cases, Rules, Aversion],
      formula: (scene) =>
        optimaOf(scene).map(
          (optimum, k) =>
            tex`\text{Quad, ${sides[k]}: } ${live(optimum.mean)} - ${live(scene.b)} \cdot ${live(optimum.variance, 3)} = ${live(quadraticUtility(optimum, scene.b))}`,
        ),
    },
  ],
  question: {
    text: 'Here the personalized list has more reward and more risk. As b grows, which rules change their mind?',
    options: ['Only Var', 'Lin and Quad', 'All five'],
    answer: 1,
    controls: [Rules],
    variables: [aversion],
    task: 'Raise b, and watch the five rules.',
    solution: [8],
    done(scene) {
      const [own, popular] = optimaOf(scene);
      return [rules.Lin, rules.Quad].every((rule) => rule.choose(own, popular, scene.b) === 'popular');
    },
    because:
      'Only Lin and Quad put a price on risk, and b is that price. In Explore, “As in Zhang et al.” draws this picture for each user of a dataset, and checks whether a rule really helps.',
  },
};
