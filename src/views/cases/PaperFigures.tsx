import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/refusal';
import { underPaper } from '../../engine/papers/zhang/estimator';
import { defaultB } from '../../engine/papers/zhang/portfolios';
import { presetSettings } from '../../engine/settings/settings';
import type { Study } from '../../engine/study';
import { fourCases, twoUsers } from '../../reports/casePanels';
import { caseName, sideNames } from '../../reports/wording';
import { arrangePins } from '../../state/work/pins';
import { notify } from '../../state/session';
import { useStudy } from '../../state/useStudy';
import { setSettings, useView } from '../../state/view';
import { engine } from '../../workers/engine';
import css from './cases.module.css';

const figures = {
  three: { arrange: fourCases, history: false },
  eight: { arrange: twoUsers, history: true },
};

/** Figures 3 and 8 of Zhang et al. 2013, in a click each. */
export function PaperFigures() {
  // Not the analysis's study: while that is untuned, its clearest users may be in other cases once it is tuned.
  const study = useStudy()!;
  const [busy, setBusy] = useState(false);
  const asking = useRef<AbortController>(undefined);
  useEffect(() => () => asking.current?.abort(), []);

  async function make(name: keyof typeof figures, given: Study = study) {
    asking.current?.abort();
    const { signal } = (asking.current = new AbortController());
    const { arrange, history } = figures[name];
    const basis = underPaper(given);
    setBusy(true);
    try {
      const b =
        (basis === given ? useView.getState().settings.b : null) ??
        (await engine.get(defaultB(basis), signal));
      const { pins, absent } = await engine.get(arrange(basis, b), signal);
      if (signal.aborted) return;
      if (absent.length)
        notify(
          'info',
          `At b = ${b} there is no example of “${absent.map((kind) => caseName(sideNames(basis), kind)).join('” or “')}”.`,
        );
      if (pins.length) arrangePins(pins, { history });
    } catch (error) {
      if (!signal.aborted) notify('error', messageOf(error));
    } finally {
      if (!signal.aborted) setBusy(false);
    }
  }

  function adoptPreset() {
    const settings = presetSettings('zhang', study.dataset);
    setSettings(settings);
    void make('eight', { ...study, settings });
  }

  const movieLens = study.dataset.family === 'ml-100k';
  const zhang = study.settings.preset === 'zhang';
  return (
    <section className="stack" aria-label="The paper’s figures" aria-busy={busy}>
      <h2>After Zhang et al.</h2>
      <div className={css.starts}>
        <button type="button" onClick={() => void make('three')}>
          <b>Figure 3</b> <span className="aside">the four cases</span>
        </button>
        <button type="button" onClick={() => void make('eight')}>
          <b>Figure 8</b>{' '}
          <span className="aside">{movieLens && zhang ? 'users 82 and 247' : 'two clear users'}</span>
        </button>
      </div>
      {movieLens && !zhang && (
        <p className="aside">
          For the paper’s own users 82 and 247,{' '}
          <button type="button" className="link" onClick={adoptPreset}>
            switch to the zhang preset
          </button>
          .
        </p>
      )}
    </section>
  );
}
