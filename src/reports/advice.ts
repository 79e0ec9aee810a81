import { greatest } from 'd3';
import { lacking, leastEvidence } from '../core/measures/gains';
import type { Hits } from '../core/measures/hits';
import { pairedTP } from '../core/measures/significanceTests';
import { differences, meanOf, sideOfZero, significance, type Difference } from '../core/measures/statistics';
import { Refusal } from '../core/refusal';
import { formatDay } from './caption';
import { autoPolicy, type AutoChoice } from '../engine/policies/auto';
import { plainPolicy } from '../engine/policies/plain';
import { policyId, policyLabel, type Policy } from '../engine/policies/policy';
import type { Engine } from '../engine/runtime/engine';
import { gather } from '../engine/runtime/task';
import { isPairs, isPersonal, labelOf, popularModel, type Study } from '../engine/study';
import { finding, hitsByPolicy, modelTable, timelineFinding, type Finding } from '../engine/tasks/modelTable';
import { findRow, type ScoreTable } from '../engine/tasks/tables';
import { cutOf, hasTimes } from '../engine/timeline';
import { rowNoun } from './wording';
import {
  counted,
  formatChange,
  formatCount,
  formatGain,
  formatGains,
  formatInterval,
  listed,
} from '../io/write/numbers';
import { meansReport, meansTable, testsTable, type MeansReport } from './scoreTables';
import type { Section, SectionReport } from './section';
import { relativeGain, segmentName } from './whoGains';

/** What is held out, in the plural. */
const hidden = ({ dataset }: Study) => (dataset.events ? 'events' : `${rowNoun(dataset)}s`);

/** A change as a share of the baseline's score, unless that is 0. */
function amountOf({ change, interval }: Difference, base: number) {
  const relative = relativeGain(base, change, interval);
  return relative
    ? { gain: formatGain(relative.gain), range: formatGains(relative.interval!) }
    : { gain: formatChange(change, 0), range: formatInterval(interval, 0) };
}

function withInterval(difference: Difference, base: number): string {
  const { gain, range } = amountOf(difference, base);
  return `${gain} (95 % interval ${range})`;
}

/** A policy by what it is, and then by its name. */
function described(study: Study, policy: Policy): string {
  const label = policyLabel(study, policy);
  if (policy.kind !== 'plain' || isPersonal(policy.model)) return `personalized lists (${label})`;
  return policy.model === popularModel(study) ? `the popular list (${label})` : `the “${label}” list`;
}

function headline(study: Study, found: Finding): string {
  const { verdict, personal, base, baseline } = found;
  if (lacking(found)) return 'This data cannot tell whether personalizing pays';
  const fills = hasTimes(study.dataset) && !['time', 'latest'].includes(study.settings.split);
  const task = fills ? ` at filling in hidden ${hidden(study)}` : '';
  const { gain, range } = amountOf(personal, base);
  const rival = baseline === popularModel(study) ? 'the popular list' : labelOf(study, baseline);
  return {
    personalize: `Personalizing pays${task}: ${gain} over ${rival}`,
    popular: `Personalizing does not pay${task}: ${gain} against ${rival}`,
    unclear: `No clear gain from personalizing${task}: ${range}`,
  }[verdict];
}

/** What there is too little of for a verdict, if anything. */
function shortfall(found: Finding): string | undefined {
  const { scored, withHistory, differing } = found;
  const part = lacking(found);
  if (!part) return undefined;
  if (!scored.users.length)
    return 'No user has a liked item in the test data. Lower the liked threshold in Settings, or choose another split.';
  const users = counted(scored.users.length, 'user');
  if (part === 'differing')
    return `The personalized and the popular list scored differently for ${differing || 'none'} of the ${users} scored, and a verdict needs ${leastEvidence.differing}.`;
  const had =
    withHistory === scored.users.length
      ? ''
      : `, ${withHistory || 'none'} of them with a history to personalize from`;
  return `${users} could be scored${had}. A verdict needs ${leastEvidence.withHistory} with a history.`;
}

function evidence(study: Study, found: Finding): string {
  const { choice, personal, base, baseline } = found;
  const { wins, losses, ties, bothMissed } = personal;
  return (
    `The best ${described(study, choice.personal)} scored ${withInterval(personal, base)} against ${described(study, plainPolicy(baseline))}. ` +
    `They did better for ${counted(wins, 'user')}, worse for ${formatCount(losses)} and equally well for ${formatCount(ties - bothMissed)}; for ${formatCount(bothMissed)}, both missed.`
  );
}

/** How the lists were judged. */
function protocol(study: Study, { scored }: Finding): string {
  const { split, fold, given, until } = study.settings;
  const fresh = scored.cold ? ` (${formatCount(scored.cold)} of them new)` : '';
  const users = `${counted(scored.users.length, 'user')}${fresh}`;
  if (split === 'time')
    return `Judged on the future: the models learned from what happened before ${formatDay(cutOf(study))}, and were scored on what ${users} did ${until ? `until ${formatDay(until)}` : 'afterwards'}.`;
  const part = {
    random: `a random fifth of the ${hidden(study)}`,
    latest: `the latest fifth of each user’s ${hidden(study)}`,
    given: `all but ${given} of each user’s ${hidden(study)}`,
    fold: fold === 'test' ? 'the test file' : `the test part of fold ${fold}`,
  }[split];
  const future =
    split === 'random'
      ? ' That tends to flatter personalizing, as the models may learn from later events.'
      : '';
  return `Judged on ${part}, hidden from the models, for ${users}.${future}`;
}

const describeScore = (study: Study, { measure }: Finding) =>
  isPairs(study)
    ? `The score (${measure}) is the share of a user’s hidden preferences that a ranking gets right.`
    : `The score (${measure}) counts a list’s hits, and those near the top for more.`;

/** The timeline's finding, where it applies and the data can be cut in time. */
export async function futureOf(study: Study, engine: Pick<Engine, 'get'>): Promise<Finding | undefined> {
  const task = timelineFinding(study);
  return (
    task && engine.get(task).catch((error) => (error instanceof Refusal ? undefined : Promise.reject(error)))
  );
}

/** The same question asked of the future, to stand beside an answer from a random split. */
export function describeTimeline(study: Study, found: Finding): string {
  const { verdict, personal, base, baseline, withHistory } = found;
  if (lacking(found)) return `Judged on the future instead, this data cannot tell. ${shortfall(found)}`;
  const answer = { personalize: 'it pays', popular: 'it does not pay', unclear: 'there is no clear gain' }[
    verdict
  ];
  return `Judged on the future instead, ${answer}: ${withInterval(personal, base)} against ${labelOf(study, baseline)}, with ${counted(withHistory, 'returning user')} to judge by.`;
}

const personalizesAll = ({ policy, personal, exceptions }: AutoChoice) =>
  !exceptions.length && policyId(policy) === policyId(personal);

/** Auto's choice in words: what follows "Serve". */
function served(study: Study, { policy, other, exceptions }: AutoChoice): string {
  const who = exceptions.map((segment) => `users with ${segmentName(study, segment)}`);
  return exceptions.length
    ? `${described(study, other)} to ${listed(who)}, and ${described(study, policy)} to the rest`
    : described(study, policy);
}

/** What Auto chose on validation data, and whether the test data bears it out. */
function whatToServe(study: Study, found: Finding): string {
  const { choice, auto, base, baseline, verdict } = found;
  const [plan, popular] = [served(study, choice), described(study, plainPolicy(baseline))];
  if (lacking(found))
    return `Keep to ${described(study, plainPolicy(choice.bestPopular))} until there is more data.`;
  if (sideOfZero(auto.interval) < 0)
    return `Keep to ${popular}. The validation data spoke for serving ${plan}, and the export follows it, but in the test that scored ${withInterval(auto, base)}.`;
  if (choice.exceptions.length)
    return `Serve ${plan}. This plan was chosen before the test, in which it scored ${withInterval(auto, base)}.`;
  if (personalizesAll(choice))
    return verdict === 'personalize'
      ? `Serve ${plan} to all users who have a history. That was decided before the test.`
      : `Either will do. The export serves ${plan}, which won on the validation data, but the test does not confirm it.`;
  return verdict === 'personalize'
    ? `Try ${described(study, choice.personal)} in a live test first. On the validation data, they did not reliably beat ${plan}, so the export keeps to that.`
    : `Serve ${plan} to everyone. On the validation data too, personalizing brought no reliable gain, overall or for any group.`;
}

/** Owns up where a row of the table is ahead of Auto. */
function runnerUp(study: Study, found: Finding, { measures, rows }: ScoreTable): string[] {
  const k = measures.indexOf(found.measure);
  const own = findRow(rows, autoPolicy)!.scores[k];
  const best = greatest(rows, ({ scores }) => meanOf(scores[k]))!;
  const lead = differences(best.scores[k], own);
  if (lacking(found) || meanOf(lead) <= 0) return [];
  const margin = pairedTP(lead) < significance ? 'more than chance' : 'no more than chance';
  return [
    `${policyLabel(study, best.policy)} is ahead of Auto on the test data, by ${margin}. Choosing by the test data would leave nothing to judge the choice on.`,
  ];
}

type PolicyHits = Record<'baseline' | 'personal' | 'auto', Hits>;

function describeHits(study: Study, { choice, baseline }: Finding, hits: PolicyHits): string {
  const amount = ({ count, value }: Hits) =>
    counted(count, 'hit') + (value === undefined ? '' : ` worth ${formatCount(value)}`);
  const plan = choice.exceptions.length
    ? ` A choice of list for each group of users had ${amount(hits.auto)}.`
    : '';
  const prices = hits.baseline.value === undefined ? '' : ' Each hit is valued at the price of one unit.';
  const act = study.dataset.scale.feedback === 'ratings' ? 'like' : 'choose';
  return `A hit is a recommended item that the user turned out to ${act}. In lists of ${study.settings.n}, personalizing had ${amount(hits.personal)}, where ${labelOf(study, baseline)} had ${amount(hits.baseline)}.${plan}${prices}`;
}

export interface AdviceReport extends SectionReport {
  found: Finding;
  /** The figures behind the heading, or what is lacking. */
  evidence: string[];
  protocol: string;
  serve: string;
  /** About the table. */
  remarks: string[];
  means: MeansReport;
  scores: ScoreTable;
}

function adviceJson(study: Study, found: Finding) {
  const { choice, measure, base, baseline, personal, auto, verdict } = found;
  const relative = relativeGain(base, personal.change, personal.interval);
  const { policy, best, bestPersonal, bestPopular, exceptions } = choice;
  return {
    advice: {
      verdict,
      baseline: policyLabel(study, plainPolicy(baseline)),
      policy: policyLabel(study, choice.personal),
      measure,
      gain: relative?.gain ?? null,
      interval: relative?.interval ?? null,
      lacking: shortfall(found),
    },
    auto: {
      name: policyLabel(study, policy),
      exceptions: exceptions.map((segment) => ({ ...segment, policy: policyLabel(study, choice.other) })),
      policy,
      best,
      bestPersonal,
      bestPopular,
      measure,
      rival: baseline,
      rivalMean: base,
      ...auto,
    },
  };
}

/** Whether personalizing pays, what to serve, and every model side by side. */
export const adviceSection: Section<{ found: Finding; table: ScoreTable; hits: PolicyHits }, AdviceReport> = {
  numbers: (study) => gather({ found: finding(study), table: modelTable(study), hits: hitsByPolicy(study) }),
  write(study, { found, table, hits }) {
    const means = meansReport(study, table);
    const lack = shortfall(found);
    const flattered =
      study.settings.split === 'random' && found.verdict === 'personalize' && found.auto.change > 0;
    const words = {
      evidence: lack
        ? [lack]
        : [evidence(study, found), ...(isPairs(study) ? [] : [describeHits(study, found, hits)])],
      protocol: `${protocol(study, found)} ${describeScore(study, found)}`,
      serve:
        whatToServe(study, found) +
        (flattered ? ' As this test was not of the future, confirm it live first.' : ''),
      remarks: runnerUp(study, found, table),
    };
    return {
      ...words,
      found,
      heading: headline(study, found),
      paragraphs: [words.evidence.join(' '), words.protocol, [words.serve, ...words.remarks].join(' ')],
      means,
      tables: [meansTable(means, found.measure, false), testsTable(means, found.measure, false)],
      scores: table,
      json: adviceJson(study, found),
    };
  },
};

/** In the command's JSON, the timeline's figure. */
export const timelineJson = (study: Study, found: Finding) => adviceJson(study, found).advice;
