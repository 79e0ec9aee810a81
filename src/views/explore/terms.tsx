import { Fragment } from 'react';
import { unitsOf } from '../../engine/papers/zhang/estimator';
import { followsPaper, type Study } from '../../engine/study';
import { useAnalysis } from '../shared/analysis';
import { Term } from '../shared/controls/Term';

const describeHit = ({ dataset }: Study): string =>
  `A hit is a listed item that the user ${dataset.scale.feedback === 'ratings' ? 'turned out to like' : 'went for'}, in data that the models never saw.`;

/** The words that explain themselves, with the lessons that teach them. */
const termsOf = (study: Study): Record<string, { meaning: string; lesson?: string }> =>
  followsPaper(study)
    ? {
        reward: {
          meaning: `What a list can be expected to give: the ${unitsOf(study).reward} of its items, averaged by their weights.`,
          lesson: 'reward-and-risk',
        },
        risk: {
          meaning:
            'Risk is how unsure the estimate of the reward is. Mixing items that are unlike each other lowers it.',
          lesson: 'reward-and-risk',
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
      }
    : {
        hits: { meaning: describeHit(study) },
        'chance of fewer': {
          meaning:
            'How often a list like this one has fewer hits than the popular list would have had. Results checks it on the test data.',
          lesson: 'tracking-error',
        },
        risk: {
          meaning:
            'How far this list’s hits may fall from those of the popular list. Each place that is given to another item adds to it.',
          lesson: 'tracking-error',
        },
      };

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
