// Users who are left out of training answer the questions of Try it from their own ratings.

import { range, sum } from 'd3';
import { openPaths } from '../../src/api/files.ts';
import { genresOf } from '../../src/core/data/items.ts';
import { cutSlice } from '../../src/core/data/slice.ts';
import { findRow } from '../../src/core/data/sparse.ts';
import { judgeRatings } from '../../src/core/measures/wholeRanking.ts';
import { comparisonsIn, nextQuestion } from '../../src/core/visitor/questions.ts';
import { chanceOfGain, convincing, visitorLists } from '../../src/core/visitor/visitor.ts';
import { visitorBeliefFinder } from '../../src/core/visitor/visitorBelief.ts';
import { fitVisitorModel } from '../../src/core/visitor/visitorModel.ts';
import { silent } from '../../src/core/progress.ts';
import { seeded, shuffle } from '../../src/core/random.ts';
import { defaultSettings } from '../../src/engine/settings/settings.ts';
import { readDataset } from '../../src/io/read/readDataset.ts';
import { genreLovers } from '../../src/testing/genreLovers.ts';

const stops = [0, 5, 10, 20, 40];
const leastRated = 40;
/** For each tenth of the users. Where it has fewer visitors, they come again, and are asked about another half. */
const visitsEach = 200;

/** Tenth 0 served to choose the constants. Each of the others visits a model that the remaining eight trained. */
const tenthOf = (user) => user % 10;

function randomQuestion(items, answers, rng) {
  for (;;) {
    const pair = shuffle([...items], rng).slice(0, 2);
    if (!answers.some(({ first, second }) => pair.includes(first) && pair.includes(second))) return pair;
  }
}

/** Half of the visitor's well-known rated items are asked about, and the other half judge the result. */
function visit(model, ratings, user, round, how) {
  const { space, wellKnown } = model;
  const rng = seeded(round, 'visitor', user);
  const rating = (item) => ratings.value[findRow(ratings, user, item)];
  const rated = shuffle(ratedOf(wellKnown, ratings, user), rng);
  const [asked, unasked] = [rated.slice(0, rated.length >> 1), rated.slice(rated.length >> 1)];
  const judged = unasked.toSorted((a, b) => a - b);
  const judgedRatings = { offsets: [0, judged.length], item: judged, value: judged.map(rating) };
  const beliefAfter = visitorBeliefFinder(model);
  const [answers, results] = [[], []];
  for (;;) {
    const stopping = stops.includes(answers.length);
    const belief = (stopping || how === 'chosen') && beliefAfter(comparisonsIn(answers));
    if (stopping) {
      const ranking = visitorLists(space, belief, judged, judged.length).personalized;
      const lists = visitorLists(space, belief, judged, defaultSettings.n);
      results.push({
        answers: answers.length,
        ...judgeRatings(judgedRatings, 0, ranking, Infinity),
        gain: sum(lists.personalized, rating) - sum(lists.popular, rating),
        chance: chanceOfGain(space, belief, lists),
        onPage: chanceOfGain(space, belief, visitorLists(space, belief, wellKnown, defaultSettings.n)),
      });
    }
    if (answers.length === stops.at(-1)) return results;
    const [first, second] =
      how === 'chosen'
        ? nextQuestion(space, belief, asked, answers, [])
        : randomQuestion(asked, answers, rng);
    const reply = ['second', 'equal', 'first'][1 + Math.sign(rating(first) - rating(second))];
    answers.push({ first, second, reply });
  }
}

const ratedOf = (items, ratings, user) => items.filter((item) => findRow(ratings, user, item) >= 0);

/** For each way of asking, each visitor's results at the `stops` of all their visits. */
export async function simulate(path) {
  const { dataset } = await readDataset(await openPaths([path]), {});
  const { ratings } = dataset;
  const owner = new Int32Array(ratings.item.length);
  for (let user = 0; user < ratings.users; user++)
    owner.fill(user, ratings.offsets[user], ratings.offsets[user + 1]);
  const genres = genresOf(dataset);
  const visitors = range(1, 10).flatMap((tenth) => {
    const training = cutSlice(dataset, (row) => ![0, tenth].includes(tenthOf(owner[row])), Infinity, true);
    const model = fitVisitorModel(training, genres?.ofItem, silent);
    const users = range(tenth, ratings.users, 10)
      .filter((user) => ratedOf(model.wellKnown, ratings, user).length >= leastRated)
      .slice(0, visitsEach);
    return users.map((user) => ({ model, user, rounds: range(Math.round(visitsEach / users.length)) }));
  });
  const visits = (how) =>
    visitors.map(({ model, user, rounds }) =>
      rounds.flatMap((round) => visit(model, ratings, user, round + 1, how)),
    );
  return { lovers: genres && genreLovers(dataset), chosen: visits('chosen'), random: visits('random') };
}

export { convincing, stops };
