import './try.css';
import { useMemo, useState } from 'react';
import { keptAfter, nextQuestion, type Seats } from '../../core/pairwise/questions';
import type { Answer } from '../../core/pairwise/replies';
import type { VisitorModel } from '../../core/pairwise/visitor';
import type { Study } from '../../engine/study';
import { visitorModel } from '../../engine/tasks/pairwiseVisitor';
import { setAnswers } from '../../state/answers';
import { useStudy } from '../../state/useStudy';
import { useTask } from '../../state/useTask';
import { WhenReady } from '../shared/Waiting';
import { AnswerLog } from './AnswerLog';
import { Chance } from './Chance';
import { Portfolios } from './Portfolios';
import { QuestionPanel } from './QuestionPanel';
import { useVisit } from './visit';

export function TryIt() {
  const outcome = useTask(visitorModel, useStudy()!);
  return <WhenReady outcome={outcome}>{(model, [study]) => <Visit model={model} study={study} />}</WhenReady>;
}

function Visit({ model, study }: { model: VisitorModel; study: Study }) {
  const { dataset } = study;
  const { answers, start, now, trail } = useVisit(model, study);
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
  const last = answers.at(-1);
  // A second search brings in the first one's rival.
  function seat(item: number): void {
    const [first, second] = seats;
    if (seats.includes(item)) return;
    setSeated(first === undefined ? [item, second] : second === undefined ? [first, item] : [item]);
  }

  return (
    <div className="try">
      <QuestionPanel
        dataset={dataset}
        fame={model.fame}
        question={question}
        onReply={
          question && ((reply) => store([...answers, { first: question[0], second: question[1], reply }]))
        }
        onUndo={last && (() => store(answers.slice(0, -1), [last.first, last.second]))}
        onFind={seat}
      />
      <Chance now={now} trail={trail} />
      <Portfolios start={start.rivals} now={now.rivals} titles={dataset.titles} />
      <AnswerLog dataset={dataset} answers={answers} onChange={store} />
    </div>
  );
}
