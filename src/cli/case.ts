import { caseAt, type WeightedPortfolio } from '../core/policies/userCase';
import { ruleNames, sides } from '../core/portfolio/switch';
import { Refusal } from '../core/refusal';
import { caseCaption } from '../reports/caption';
import { portfoliosOrRefusal, casePanel, pinOf } from '../reports/casePanels';
import { heldOutResults } from '../reports/heldOutResults';
import { listOn, resolvedSettings, unitsOf, userIndex } from '../engine/study';
import { chances } from '../engine/tasks/chance';
import { plotData } from '../engine/tasks/plotData';
import { plotRemarks } from '../engine/tasks/remarks';
import { describeUser, sideNames, verdictTitle } from '../reports/wording';
import { plottedNumbers, plottedLists } from '../figures/plane/plotted';
import { toText } from '../io/write/table';
import { describeRemarks, protocolCaveats } from '../reports/remarks';
import {
  chanceSentence,
  comparesRules,
  describeBasis,
  ruleComparison,
  ruleTitle,
  verdictSentence,
} from '../reports/verdict';
import { withEngine } from './nodeEngine';
import { openStudy, type StudyFlags } from './openStudy';
import type { Output } from './output';
import { checkOutputs, writeOutputs } from './outputFiles';

/** One user's two portfolios, the verdict with its chance, and what each rule chooses. */
export async function userCase(
  paths: string[],
  flags: StudyFlags & { user: string; figure?: string },
): Promise<Output> {
  if (flags.figure !== undefined && !/\.svg$/i.test(flags.figure))
    throw new Refusal(`--figure writes SVG, so the name must end in .svg, which “${flags.figure}” does not.`);
  await checkOutputs([flags.figure], paths, flags);
  const { study, settings } = await openStudy(paths, flags);
  const { dataset } = study;
  const user = userIndex(dataset, flags.user);
  const predicted = chances(study);
  const [ground, notes, everyChance] = await withEngine(flags.workers, (engine) =>
    Promise.all([
      engine.get(plotData(study)),
      engine.get(plotRemarks(study)),
      predicted && engine.get(predicted),
    ]),
  );
  const userPortfolios = portfoliosOrRefusal(ground, user, flags.user);
  const b = settings.b ?? ground.portfolios.defaultB;
  const found = caseAt(userPortfolios, b);
  const choice = found.choices[settings.rule];
  const chance = everyChance?.[user];
  const fallback = ground.portfolios.personalized.fallback[user] === 1;
  const heldOut = heldOutResults(study, ground, user, userPortfolios, b);
  if (flags.figure) {
    // React and the fonts would slow the start of every other command.
    const { caseFile } = await import('../figures/cases/caseFile');
    const pin = pinOf(study, flags.user, b);
    const contents = await caseFile([casePanel(study, pin, ground)], caseCaption(study, [pin]));
    await writeOutputs([{ path: flags.figure, contents }]);
  }

  const side = ({
    items,
    mu,
    covariance,
    weights,
    ranking,
    mean,
    variance,
    shrinkage,
  }: WeightedPortfolio) => ({
    items: Array.from(items, (item) => dataset.itemIds[item]),
    titles: Array.from(items, (item) => dataset.titles[item]),
    mu,
    covariance,
    weights,
    ranking: ranking.map((position) => dataset.itemIds[items[position]]),
    mean,
    variance,
    shrinkage,
  });
  const [names, units] = [sideNames(study), unitsOf(study)];
  const numbers = plottedNumbers(plottedLists(userPortfolios, names, dataset.titles), b, units);
  const rounded = (cell: string | number) => (typeof cell === 'number' ? cell.toFixed(3) : cell);
  const verdict = [
    `${verdictTitle(names, choice)}. ${verdictSentence(found, settings.rule, names, units)}`,
    `Judged by ${ruleTitle(settings.rule)}${ruleComparison(found, settings.rule, b, names, units)}`,
    chance !== undefined && chanceSentence(chance, choice),
    comparesRules(study) && ruleNames.map((name) => `${name}: ${found.choices[name]}`).join(' · '),
  ];
  const text = [
    [
      `User ${flags.user}`,
      describeUser(dataset, user),
      dataset.name,
      describeBasis(study, b, ground.portfolios.defaultB),
      units.estimator,
    ]
      .filter(Boolean)
      .join(' · '),
    userPortfolios.fallback
      ? 'The personal model has nothing to go on for this user, who gets the popular list as a fallback.'
      : verdict.filter(Boolean).join('\n'),
    toText({ ...numbers, rows: numbers.rows.map((row) => row.map(rounded)) }, 2),
    heldOut &&
      toText({
        columns: ['Held out', names.personalized, names.popular],
        rows: heldOut.map(({ measure, personalized, popular }) =>
          [measure, personalized, popular].map(rounded),
        ),
      }),
  ];
  const repairs = sides
    .filter((name) => found[name].shrinkage > 0)
    .map((name) => `The ${name} list’s correlations were shrunk toward 0 to give a stable optimum.`);
  return {
    json: {
      user: flags.user,
      b,
      case: found.case,
      choices: found.choices,
      verdict: choice,
      chance: chance ?? null,
      fallback,
      personalized: side(found.personalized),
      popular: side(found.popular),
      heldOut,
      settings: resolvedSettings(study, b, settings.rule),
    },
    text: text.filter(Boolean).join('\n\n'),
    warnings: [
      ...describeRemarks(
        study,
        notes,
        sides.map((name) => listOn(study, name)),
      ),
      ...repairs,
      ...protocolCaveats(study),
    ],
  };
}
