import { useMemo, useState } from 'react';
import { genresOf } from '../../core/data/items';
import { keptAfter, nextQuestion, type PairQuestion, type Seats } from '../../core/visitor/questions';
import type { Answer, Reply } from '../../core/visitor/replies';
import type { VisitorModel } from '../../core/visitor/visitorModel';
import type { Study } from '../../engine/study';
import { visitorModel } from '../../engine/visitor';
import { setAnswers } from '../../state/work/answers';
import { useStudy } from '../../state/useStudy';
import { useTask } from '../../state/useTask';
import { WhenReady } from '../shared/Waiting';
import { undone, useActs, type Act } from './acts';
import { AnswerLog } from './AnswerLog';
import { Chance } from './Chance';
import { Portfolios } from './Portfolios';
import { QuestionPanel } from './QuestionPanel';
import { useVisit } from './visit';
import css from './try.module.css';

export function TryIt() {
  const outcome = useTask(visitorModel, useStudy()!);
  return <WhenReady outcome={outcome}>{(model, [study]) => <Visit model={model} study={study} />}</WhenReady>;
}

function Visit({ model, study }: { model: VisitorModel; study: Study }) {
  const { dataset } = study;
  const { answers, start, now, trail } = useVisit(model, study);
  const genres = useMemo(() => genresOf(dataset), [dataset]);
  const [acts, setActs] = useActs(dataset);
  /** Items that a search or an undo has put into the question. */
  const [seated, setSeated] = useState<Seats>();
  const seats = useMemo(() => seated ?? keptAfter(answers.at(-1)), [seated, answers]);
  const question = useMemo(
    () => nextQuestion(model.space, now.belief, model.wellKnown, answers, seats),
    [model, now, answers, seats],
  );

  function store(next: Answer[], nextSeats?: Seats): void {
    const { itemIds } = dataset;
    setAnswers(
      dataset,
      next.map(({ first, second, reply }) => ({ first: itemIds[first], second: itemIds[second], reply })),
    );
    setSeated(nextSeats);
  }
  function perform(act: Act, next: Answer[]): void {
    setActs([...acts, act]);
    store(next);
  }
  function undo(act: Act): void {
    setActs(acts.filter((other) => other !== act));
    store(undone(answers, act), act.kind === 'answer' ? [act.answer.first, act.answer.second] : undefined);
  }
  // Answers from before a reload have no act, and can be taken back all the same.
  const latest = answers.at(-1);
  const lastAct = acts.at(-1) ?? (latest && ({ kind: 'answer', answer: latest } as const));
  const startOver = acts.findLast((act) => act.kind === 'start over');
  function reply([first, second]: PairQuestion, word: Reply): void {
    const answer = { first, second, reply: word };
    perform({ kind: 'answer', answer }, [...answers, answer]);
  }
  function remove(index: number): void {
    const later = answers.length - 1 - index;
    perform({ kind: 'remove', answer: answers[index], later }, answers.toSpliced(index, 1));
  }
  // A second search brings in the first one's rival.
  function seat(item: number): void {
    const [first, second] = seats;
    if (seats.includes(item)) return;
    setSeated(first === undefined ? [item, second] : second === undefined ? [first, item] : [item]);
  }

  return (
    <div className={css.try}>
      <QuestionPanel
        dataset={dataset}
        popularity={model.popularity}
        genres={genres}
        question={question}
        onReply={question && ((word) => reply(question, word))}
        onUndo={lastAct && (() => undo(lastAct))}
        onFind={seat}
      />
      <Chance now={now} trail={trail} genres={genres} />
      <Portfolios start={start.userPortfolios} now={now.userPortfolios} titles={dataset.titles} />
      <AnswerLog
        dataset={dataset}
        answers={answers}
        onRemove={remove}
        onStartOver={() => perform({ kind: 'start over', cleared: answers }, [])}
        restorable={startOver && { count: startOver.cleared.length, restore: () => undo(startOver) }}
      />
    </div>
  );
}
