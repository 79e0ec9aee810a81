import { formatShare } from '../core/numbers';
import { countsRepeats, hasMostlyNewItems, isTimeline, goalShares } from '../engine/data/timeline';
import { finding, type Finding } from '../engine/plan/finding';
import { constant, unlessRefused } from '../engine/runtime/task';
import { vary } from '../engine/study';
import { briefAnswer, findingJson } from './finding';
import { advises, text, type Section } from './section';

// Whether the question fits the data.

/** With fewer repeats than this, counting them changes little. */
const someRepeats = 1 / 5;

/** The answer under the other rule for repeats. Imports and named lists were made for this one. */
export const repeatsSection: Section<Finding | undefined> = {
  id: 'other-reading',
  title: '',
  level: 'detail',
  applies: (study) => advises(study) && isTimeline(study) && goalShares(study).repeated >= someRepeats,
  numbers: (study, { rule }) =>
    unlessRefused(
      finding(
        { ...vary(study, { repeats: !countsRepeats(study), model: null, baseline: null }), imports: [] },
        { b: null, rule },
      ),
    ),
  write(study, found) {
    if (!found) return { blocks: [] };
    const { repeated } = goalShares(study);
    const repeats = !countsRepeats(study);
    const reading = repeats ? 'if they count as hits' : 'if only what is new to a user counts';
    return {
      blocks: [
        text(
          `Before the cut, ${formatShare(repeated)} of the users’ choices were repeats; ${reading}, ${briefAnswer(study, found)}`,
        ),
      ],
      json: { otherReading: { repeats, repeatShare: repeated, ...findingJson(study, found) } },
    };
  },
};

export const newItemsSection: Section<number> = {
  id: 'new-items',
  title: '',
  level: 'answer',
  applies: (study) => advises(study) && hasMostlyNewItems(study),
  numbers: (study) => constant(['new items', goalShares(study).fresh], goalShares(study).fresh),
  write: (_, share) => ({
    blocks: [
      text(
        `${formatShare(share)} of what users chose after the cut were new items, which nobody had met before it and no list made then could hold. ` +
          'More data will not help. Put the newest items first, and remake the lists as often as the items change. ' +
          'To judge personalizing, move the cut close to the end, or read a lasting column, such as the category, as the item.',
      ),
    ],
    json: { newItemShare: share },
  }),
};
