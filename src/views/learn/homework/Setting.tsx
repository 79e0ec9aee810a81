import { cross } from 'd3';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { toCsv } from '../../../io/write/table';
import { offerUndo } from '../../../state/session';
import { CopyField } from '../../share/CopyField';
import { CheckField, SelectField } from '../../shared/controls/fields';
import { Save } from '../../shared/controls/Save';
import { tidy } from '../scene';
import { problemFor, seedOf, shown, studentKey } from './assignment';
import css from './homework.module.css';
import { topicIds, topics, type TopicId } from './problems';
import { blank, Sheet, worked } from './Sheet';
import { homework, longest, mostStudents, newSecret } from './state';
import { studentsLink } from './studentsLink';

/** A row for each student and part, to mark against. */
const answerTable = (seed: string, students: string[], set: TopicId[]) => ({
  columns: ['student', 'problem', 'part', 'answer', 'unit'],
  rows: cross(students, set).flatMap(([student, topic]) =>
    problemFor(seed, student, topic).parts.map((part) => [
      student,
      set.indexOf(topic) + 1,
      part.asks,
      tidy(shown(part), 4),
      part.percent ? '%' : '',
    ]),
  ),
});

/** A teacher's side: the topics, the students' link, and each student's sheet and key. */
export function Setting({ secret }: { secret: string }) {
  const state = homework.use();
  const { topics: set = [], students: list = '' } = state;
  const [picked, setPicked] = useState<string>();
  const [printing, setPrinting] = useState<'sheets' | 'keys'>();
  const [seed, title] = [seedOf(secret), state.title?.trim() || 'Homework'];
  const lines = list.split('\n').map((line) => line.trim().slice(0, longest.name));
  const named = [...new Set(lines.filter(studentKey))];
  const students = named.length ? named.slice(0, mostStudents) : ['Example student'];
  const student = students.find((name) => name === picked) ?? students[0];

  const tick = (id: TopicId, on: boolean) =>
    homework.set({ topics: topicIds.filter((other) => (other === id ? on : set.includes(other))) });
  function drawAgain({ detail: clicks }: { detail: number }) {
    if (clicks > 1) return;
    homework.set({ secret: newSecret() });
    offerUndo('Every student has new numbers, and a new link.', () => homework.set({ secret }));
  }
  function printAll(what: typeof printing) {
    flushSync(() => setPrinting(what));
    addEventListener('afterprint', () => setPrinting(undefined), { once: true });
    print();
  }

  return (
    <div className={css.setting}>
      <section className={`stack ${css.tools}`} aria-label="Set homework">
        <h2>Set homework</h2>
        <label className="stack">
          <b>Title</b>
          <input
            value={state.title ?? ''}
            placeholder="Homework"
            maxLength={longest.title}
            onChange={({ target }) => homework.set({ title: target.value })}
          />
        </label>
        <fieldset>
          <legend>
            <b>Problems</b>
          </legend>
          {topicIds.map((id) => (
            <CheckField key={id} checked={set.includes(id)} onChange={(on) => tick(id, on)}>
              {topics[id].title}
            </CheckField>
          ))}
        </fieldset>
        <b>Link for students</b>
        {set.length ? (
          <CopyField label="Link for students" text={studentsLink()!} />
        ) : (
          <p className="well">Tick at least one problem.</p>
        )}
        {['127.0.0.1', 'localhost'].includes(location.hostname) && (
          <p className="aside">
            This link points at your own machine. For a class, set homework on a hosted copy of Tangency.
          </p>
        )}
        <p className="well">
          <b>Bookmark this page, and keep its address to yourself.</b> It is the only way back to the key.
        </p>
        <label className="stack">
          <span>
            <b>Students</b> <span className="aside">a name or number on each line, as they will type it</span>
          </span>
          <textarea
            rows={4}
            value={list}
            maxLength={longest.students}
            onChange={({ target }) => homework.set({ students: target.value })}
          />
        </label>
        {named.length > mostStudents && (
          <p className="problem">Only the first {mostStudents} are printed and exported.</p>
        )}
        <div className="row">
          <button type="button" onClick={() => printAll('sheets')}>
            Print sheets
          </button>
          <button type="button" onClick={() => printAll('keys')}>
            Print keys
          </button>
          <Save name="answers.csv" className="" make={() => toCsv(answerTable(seed, students, set))}>
            Answers as CSV
          </Save>
          <button type="button" className="quiet" onClick={drawAgain}>
            New numbers
          </button>
        </div>
      </section>
      <div className={`stack ${css.sheets}`}>
        {students.length > 1 && (
          <div className={`row ${css.tools}`}>
            <SelectField
              label="Key for"
              value={student}
              options={students.map((name) => [name, name])}
              onChange={setPicked}
            />
          </div>
        )}
        {(printing ? students : [student]).map((name) => (
          <Sheet
            key={name}
            {...{ seed, set }}
            student={name}
            title={printing === 'sheets' ? title : `${title}: key`}
            answer={printing === 'sheets' ? blank : worked}
          />
        ))}
      </div>
    </div>
  );
}
