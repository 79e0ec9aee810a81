import { cross, mean, range, sum } from 'd3';
import { genresOf } from '../core/data/items';
import { cutSlice } from '../core/data/slice';
import { comparisonsIn, nextQuestion } from '../core/visitor/questions';
import { visitorLists } from '../core/visitor/visitor';
import { visitorBeliefFinder } from '../core/visitor/visitorBelief';
import { fitVisitorModel } from '../core/visitor/visitorModel';
import { silent } from '../core/progress';
import { seeded } from '../core/random';

const loved = ['Action', 'Sci-Fi', 'Romance', 'Comedy', 'Thriller', 'Horror', "Children's", 'Musical'];

/** The belief after 15 answers of someone who always picks what they love, and goes by `otherwise` where that is both or neither. */
export function afterLoving(model, loves, otherwise) {
  const beliefAfter = visitorBeliefFinder(model);
  const answers = [];
  for (;;) {
    const belief = beliefAfter(comparisonsIn(answers));
    if (answers.length === 15) return belief;
    const [first, second] = nextQuestion(model.space, belief, model.wellKnown, answers, []);
    const reply =
      loves(first) === loves(second) ? otherwise(first, second) : loves(first) ? 'first' : 'second';
    answers.push({ first, second, reply });
  }
}

/** How many of a genre lover's five are of the genre, as a mean over eight of MovieLens's genres. */
export function genreLovers(dataset, chosen) {
  const { names, ofItem } = genresOf(dataset);
  const whole = cutSlice(dataset, () => true, Infinity, true);
  const models = [undefined, ofItem].map((genres) => fitVisitorModel(whole, genres, silent));
  const { bias } = models[0].space;
  const coins = range(5).map((seed) => seeded(seed));
  const ways = {
    'says equal': [() => 'equal'],
    'tosses a coin': coins.map((rng) => () => (rng.int(2) ? 'first' : 'second')),
    'picks the better rated': [(first, second) => (bias[first] > bias[second] ? 'first' : 'second')],
  };
  return (chosen ?? Object.keys(ways)).map((otherwise) => {
    const [hidden, known] = models.map((model) =>
      mean(cross(loved, ways[otherwise]), ([name, replier]) => {
        const loves = (item) => ofItem[item].includes(names.indexOf(name));
        const belief = afterLoving(model, loves, replier);
        return sum(visitorLists(model.space, belief, model.wellKnown, 5).personalized, loves);
      }),
    );
    return { otherwise, hidden, known };
  });
}
