// A user's script, for a project that has installed the package and nothing else.
import { Ambiguity, evaluate, explain, open, recommend, Refusal } from 'tangency';
import rows from './films.json' with { type: 'json' };

const settings = { seed: 2, b: 0.3 };
const stages = new Set<string>();
const data = await open(['films.csv']);
const evaluation = await evaluate(data, settings, { risk: 2, onProgress: ({ label }) => stages.add(label) });
const verdict: 'personalize' | 'popular' | 'unclear' = evaluation.advice.verdict;
// @ts-expect-error The types are not `any`.
export const mistyped = () => evaluate(data, { seed: '2' });

const stop = new AbortController();
const stopped = await evaluate(
  data,
  {},
  { signal: stop.signal, onProgress: () => stop.abort('Enough') },
).catch(String);
const refused = await evaluate(data, { sed: 2 }).catch((error) => error instanceof Refusal && error.message);

const model = ['lists.csv'];
const doubt: unknown = await open('films.csv', { model }).catch((error) => error);
if (!(doubt instanceof Ambiguity)) throw doubt;
const [choice] = doubt.question.choices;

console.log(
  JSON.stringify({
    evaluation,
    explanation: await explain(data, 7, settings),
    lists: await recommend(data, settings),
    ofRows: (await evaluate(await open(rows), evaluation.settings)).rows,
    imported: (
      await evaluate(await open('films.csv', { model, ...choice.options }), {}, { answerOnly: true })
    ).rows.map(({ name }) => name),
    others: { verdict, stopped, refused, progress: stages.size > 1, choice: choice.label },
  }),
);
