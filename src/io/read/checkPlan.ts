import { Refusal } from '../../core/refusal';
import { isWithin, namedSlice } from './fileNames';
import type { ReadOptions } from './options';
import { isUnread, mainEntry, pathOf, type Entry } from './plan';

const holdsPairs = ({ reading }: Entry) => reading?.holds === 'pairs';

/** Gives the main entry. Refuses a plan that has no data, loses a file that was asked for, or would blend datasets. */
export function checkPlan(entries: Entry[], { test }: ReadOptions): Entry {
  if (entries.some((entry) => /(user|item)Factors[\\/]/.test(pathOf(entry)))) {
    throw new Refusal(
      'These files hold a model. Open the dataset that it was trained on, then import them as a model.',
    );
  }
  const main = mainEntry(entries);
  const unread = entries.filter(isUnread);
  const askedFor = ({ failed, parts: [source] }: Entry) =>
    (failed && (!source.found || !main)) ||
    (test === undefined ? namedSlice(source) === 'test' : isWithin(source, test));
  const lost = unread.find(askedFor) ?? (main ? undefined : unread[0]);
  if (lost) throw new Refusal(lost.reason);
  if (!main) {
    const labels = entries.find((entry) => entry.labels);
    throw new Refusal(
      labels
        ? `${pathOf(labels)} holds only ${labels.use}. Open it together with the ratings.`
        : 'There is no file of ratings or comparisons to train on.',
    );
  }

  const data = entries.filter(({ use }) => use === 'data');
  checkRivals(data.filter(holdsPairs));
  checkRivals(data.filter((entry) => !holdsPairs(entry)));
  const tests = entries.filter(({ use }) => use === 'test');
  if (test !== undefined && !tests.length)
    throw new Refusal(`The test file ${test} is not among the data files.`);
  const unlike = tests.find(
    (entry) =>
      holdsPairs(entry) !== holdsPairs(main) ||
      (entry.reading?.holds === 'likes' && main.reading?.holds !== 'likes'),
  );
  if (unlike)
    throw new Refusal(
      `The test file ${pathOf(unlike)} holds ${unlike.reading?.holds}, unlike the data to train on.`,
    );
  return main;
}

/** Tables are joined only if they hold the same kind of value and were picked together. */
function checkRivals(tables: Entry[]): void {
  const whole = tables.filter(({ parts }) => namedSlice(parts[0]) !== 'validation');
  const mixed = new Set(tables.map(({ reading }) => reading?.holds)).size > 1;
  if (mixed || (whole.length > 1 && whole.some(({ parts }) => parts[0].found))) {
    throw new Refusal(
      `Several files could each be the dataset (${tables.slice(0, 4).map(pathOf).join(', ')}). ` +
        'Open the one that you mean, or pick the files that belong together.',
    );
  }
}
