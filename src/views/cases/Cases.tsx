import './cases.css';
import { useState } from 'react';
import type { Pin } from '../../engine/casePanels';
import { setCaseStudy, useCaseStudy, type CaseStudy } from '../../state/pins';
import { CheckField } from '../shared/fields';
import { Icon } from '../shared/Icon';
import { CaseFigure } from './CaseFigure';
import { PaperFigures } from './PaperFigures';
import { PinButton } from './PinButton';
import { PinCard } from './PinCard';

const switches = [
  ['history', 'History'],
  ['lists', 'Lists'],
  ['heldOut', 'Held-out result'],
  ['attributes', 'User attributes'],
  ['sharedAxes', 'Shared axes'],
] as const;

/** The composer: up to four pinned cases as the panels of one figure. */
export function Cases() {
  const caseStudy = useCaseStudy();
  const { pins } = caseStudy;
  const [undo, setUndo] = useState<{ before: CaseStudy; after: Pin[] }>();
  /** For a change that throws titles and notes away. */
  function replace(change: Partial<CaseStudy> & { pins: Pin[] }) {
    setUndo(pins.length ? { before: caseStudy, after: change.pins } : undefined);
    setCaseStudy(change);
  }
  return (
    <div className="cases">
      <div className="stack composer">
        <PaperFigures onArranged={replace} />
        <section className="stack" aria-label="Panels">
          <div className="row spread">
            <h2>Panels</h2>
            <div className="row">
              {undo?.after === pins && (
                <button type="button" className="quiet" onClick={() => setCaseStudy(undo.before)}>
                  <Icon name="undo" /> Undo
                </button>
              )}
              <PinButton className="" />
            </div>
          </div>
          {pins.map((pin, k) => (
            <PinCard
              key={k}
              pin={pin}
              index={k}
              onChange={(next) => setCaseStudy({ pins: pins.with(k, next) })}
              onEarlier={() => setCaseStudy({ pins: pins.with(k, pins[k - 1]).with(k - 1, pin) })}
              onRemove={() => replace({ pins: pins.toSpliced(k, 1) })}
            />
          ))}
        </section>
      </div>
      <div className="stack">
        {pins.length ? (
          <CaseFigure caseStudy={caseStudy}>
            <div className="row switches" role="group" aria-label="What the panels show">
              {switches.map(([name, words]) => (
                <CheckField
                  key={name}
                  checked={caseStudy[name]}
                  onChange={(on) => setCaseStudy({ [name]: on })}
                >
                  {words}
                </CheckField>
              ))}
            </div>
          </CaseFigure>
        ) : (
          <div className="waiting well">
            <h2>Make a figure for a paper</h2>
            <p>
              Pin up to four cases, here or in Explore, or start from one of the paper’s figures. A pin
              freezes the user, b, n, model and estimator, so one user can appear twice.
            </p>
          </div>
        )}
      </div>
    </div>
  );
}
