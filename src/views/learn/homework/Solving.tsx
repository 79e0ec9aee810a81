import { useState } from 'react';
import { lessonAt, openPage, place } from '../place';
import { mark, problemFor } from './assignment';
import css from './homework.module.css';
import { topics, type Part, type TopicId } from './problems';
import { giveAnswer, startAs } from './savedAnswers';
import { Sheet } from './Sheet';
import { homework, longest } from './state';

/** A student's side: a name, then that name's problems.  */
export function Solving({ seed }: { seed: string }) {
  const { title = 'Homework', topics: set = [], student, answers = {} } = homework.use();
  const { track } = place.use();
  const [naming, setNaming] = useState(false);
  if (!student || naming) {
    return (
      <form
        className={`stack ${css.opening}`}
        action={async (form) => {
          await startAs(seed, (form.get('student') as string).trim());
          setNaming(false);
        }}
      >
        <h2>{title}</h2>
        <label className="stack">
          Your name or student number, as on your teacher’s list
          <input
            name="student"
            required
            pattern=".*[\p{L}\p{N}].*"
            maxLength={longest.name}
            defaultValue={student}
          />
        </label>
        <p className="aside">It decides your numbers. Nothing that you type is sent anywhere.</p>
        <button className="primary">Start</button>
      </form>
    );
  }
  const parts = set.flatMap((topic) => problemFor(seed, student, topic).parts);
  const right = parts.filter((part) => mark(part, answers[part.id] ?? '').right);

  const help = (topic: TopicId) =>
    lessonAt({ page: topics[topic].lesson, track }) && (
      <button type="button" className="link" onClick={() => openPage(topics[topic].lesson)}>
        See the lesson
      </button>
    );
  return (
    <div className={css.solving}>
      <div className={`row ${css.tools}`}>
        <b role="status">
          {right.length} of {parts.length} right
        </b>
        <span className="aside">
          This browser and the address keep your answers. To hand them in, print, or send the address.
        </span>
        <button type="button" className="quiet" onClick={() => setNaming(true)}>
          Change name
        </button>
        <button type="button" onClick={() => print()}>
          Print
        </button>
      </div>
      <Sheet
        {...{ title, seed, student, set, help }}
        answer={(part) => <Answer part={part} given={answers[part.id]} />}
      />
    </div>
  );
}

/** An answer is checked on Enter, or on leaving its field. */
function Answer({ part, given = '' }: { part: Part; given?: string }) {
  const [draft, setDraft] = useState<string>();
  const marked = given && draft === undefined ? mark(part, given) : undefined;
  function give() {
    if (draft !== undefined) giveAnswer(part.id, draft.trim());
    setDraft(undefined);
  }
  return (
    <span className="row">
      <input
        className="number"
        autoComplete="off"
        maxLength={longest.answer}
        aria-label={part.asks + (part.percent ? ', in percent' : '')}
        aria-invalid={marked && !marked.right}
        value={draft ?? given}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={give}
        onKeyDown={({ key }) => key === 'Enter' && give()}
      />
      {part.percent && '%'}
      <span aria-live="polite" className={marked?.right ? 'accent' : css.wrong}>
        {marked && `${marked.right ? '✓' : '✕'} ${marked.remark}`}
      </span>
    </span>
  );
}
