import { Fragment } from 'react';
import { isPairs, unitsOf, type Study } from '../../engine/study';
import { Term } from '../shared/Term';
import { useAnalysis } from '../shared/analysis';

export const describeHit = ({ dataset }: Study): string =>
  `A hit is a listed item that the user ${dataset.scale.feedback === 'ratings' ? 'turned out to like' : 'went for'}, in data that the models never saw.`;

export const describeRisk = ({ settings }: Study): string =>
  settings.estimator === 'light'
    ? 'how uncertain the outcome is. It is highest for an item that is as likely to hit as to miss'
    : 'how unsure the estimate of the reward is';

const describeReward = (study: Study) =>
  study.settings.estimator === 'paper' || isPairs(study)
    ? `What a list can be expected to give: the ${unitsOf(study).reward} of its items, averaged by their weights.`
    : `The chance of a hit, averaged over a list’s items by their weights. ${describeHit(study)}`;

/** The words that explain themselves, with the lessons that teach them. */
const termsOf = (study: Study): Record<string, { meaning: string; lesson?: string }> => ({
  reward: { meaning: describeReward(study), lesson: 'reward-and-risk' },
  risk: {
    meaning: `Risk is ${describeRisk(study)}. Mixing items that are unlike each other lowers it.`,
    lesson: 'reward-and-risk',
  },
  hits: { meaning: describeHit(study) },
  'users like this one': {
    meaning:
      'Those for whom all the models together expected one list to lead by as much. The share is learned on validation data, and Results checks it on the test data.',
  },
  mix: {
    meaning:
      'A list’s items, each with a weight, like the shares in a portfolio. The list is served in the order of the weights.',
    lesson: 'mixing',
  },
  'best at this b': {
    meaning:
      'The risk aversion b says how much reward to give up for less risk. The best mix is where a line of equally good mixes just touches the curve: the tangency.',
    lesson: 'tangency',
  },
});

/** A text in which each known word explains itself. */
export function WithTerms({ children }: { children: string }) {
  const terms = termsOf(useAnalysis().study);
  const parts = children.split(new RegExp(`\\b(${Object.keys(terms).join('|')})\\b`));
  return parts.map((part, k) =>
    k % 2 ? (
      <Term key={k} {...terms[part]}>
        {part}
      </Term>
    ) : (
      <Fragment key={k}>{part}</Fragment>
    ),
  );
}
