import { useEffect } from 'react';
import { useView } from '../../../state/view';
import { place } from '../place';
import { topicsOf } from './problems';
import { Setting } from './Setting';
import { Solving } from './Solving';
import { homework, newSecret, type HomeworkState } from './state';
import css from './homework.module.css';

/** What a teacher was setting when they left the page. */
let left: HomeworkState | undefined;

/** The secret and the students leave the address with the page, so that no link to a lesson gives them away. */
function leave(): void {
  const state = homework.get();
  if (!state.secret || (useView.getState().view === 'learn' && place.get().page === 'homework')) return;
  left = state;
  homework.set({ secret: undefined, students: undefined });
}

export function Homework() {
  const { seed, secret } = homework.use();
  useEffect(() => leave, []);
  return (
    <div className={`page ${css.homework}`}>
      {seed ? <Solving seed={seed} /> : secret ? <Setting secret={secret} /> : <Start />}
    </div>
  );
}

function Start() {
  const { track = 'recommending' } = place.use();
  const earlier = left;
  return (
    <div className={`stack ${css.opening}`}>
      <h2>Homework</h2>
      <p>
        One link gives each student numeric problems with their own numbers, and checks the answers in the
        page. You get sheets to print and a worked key. There is no server and no account.
      </p>
      <p className="aside">If you are a student, open the link from your teacher.</p>
      {earlier && (
        <button type="button" className="primary" onClick={() => homework.set(earlier)}>
          Go on with “{earlier.title || 'Homework'}”
        </button>
      )}
      <button
        type="button"
        className={earlier ? undefined : 'primary'}
        onClick={() => homework.set({ secret: newSecret(), topics: topicsOf(track) })}
      >
        Set new homework
      </button>
    </div>
  );
}
