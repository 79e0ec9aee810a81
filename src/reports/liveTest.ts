import { liveTests, type LiveTest } from '../core/measures/liveTest';
import { formatCount, formatShare, listed } from '../core/numbers';
import { goalsOf, hasTimes, hitRule } from '../engine/data/timeline';
import { defineStep } from '../engine/runtime/task';
import { isPairs, studyInput, type Study } from '../engine/study';
import { advises, text, type Section } from './section';

const sized = defineStep('live tests', ({ study }: { study: Study }) =>
  liveTests(study.dataset, hitRule(study)),
);

function describeTests(study: Study, tests: LiveTest[]): string {
  if (!tests.length) return 'The data’s last weeks have too little in them to size a live test by.';
  const goals = goalsOf(study);
  const outcome = goals.length ? `“${goals.join('” or “')}” events` : 'likes';
  const changes = tests.map(
    ({ weeks, users, change }, k) =>
      `${formatShare(change)} in ${weeks}${k ? '' : ' weeks'} (${formatCount(users)}${k ? '' : ' active users'})`,
  );
  const adjusted = tests.flatMap((test) => (test.adjusted === undefined ? [] : formatShare(test.adjusted)));
  const further = adjusted.length
    ? ` Allowing for what each user did before brings that to ${listed(adjusted)}.`
    : '';
  return `With the users split in two, it would detect a change in ${outcome} per user of ${listed(changes)}, four times in five.${further} This is of all ${outcome}, of which the lists’ hits are only a part.`;
}

/** Whether there are users enough to confirm the answer. */
export const liveTestSection: Section<LiveTest[]> = {
  id: 'live-test',
  title: 'What a live test could detect',
  level: 'answer',
  applies: (study) => advises(study) && hasTimes(study.dataset) && !isPairs(study),
  numbers: (study) => sized({ study: studyInput(study) }),
  write: (study, tests) => ({ blocks: [text(describeTests(study, tests))], json: { liveTest: tests } }),
};
