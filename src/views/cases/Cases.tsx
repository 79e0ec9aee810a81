import { useMemo } from 'react';
import type { Pin } from '../../reports/casePanels';
import type { Study } from '../../engine/study';
import { counted } from '../../core/numbers';
import { panelLetter } from '../../figures/cases/layOutPanels';
import { missingImports } from '../../state/needs';
import {
  keepPins,
  pinLimits,
  setPanelChoices,
  showOwnPins,
  useCaseStudy,
  useOwnPinCount,
} from '../../state/work/pins';
import { useStudy } from '../../state/useStudy';
import { CheckField } from '../shared/controls/fields';
import { useAnalysis } from '../shared/analysis';
import { CaseFigure } from './CaseFigure';
import { PaperFigures } from './PaperFigures';
import { PinButton } from './PinButton';
import { PinCard } from './PinCard';
import css from './cases.module.css';

const switches = [
  ['history', 'History'],
  ['lists', 'Lists'],
  ['reasons', 'Reasons'],
  ['heldOut', 'Held-out result'],
  ['attributes', 'User attributes'],
  ['sharedAxes', 'Shared axes'],
] as const;

const canDraw = ({ user, model }: Pin, { dataset, imports }: Study) =>
  dataset.userIds.includes(user) && !missingImports([model], imports).length;

/** The composer: up to four pinned cases as the panels of one figure. */
export function Cases() {
  const { pins, aside, options, visiting } = useCaseStudy();
  const study = useStudy()!;
  const { study: trained } = useAnalysis();
  const drawn = useMemo(
    () => pins.filter((pin) => canDraw(pin, study) && canDraw(pin, trained)),
    [pins, study, trained],
  );
  return (
    <div className={css.cases}>
      <div className={`stack ${css.composer}`}>
        {visiting && <Visiting />}
        <PaperFigures />
        <section className="stack" aria-label="Panels">
          <div className="row spread">
            <h2>Panels</h2>
            <PinButton className="" />
          </div>
          {pins.map((pin, k) => (
            <PinCard
              key={pin.id}
              pin={pin}
              letter={drawn.includes(pin) ? panelLetter(drawn.indexOf(pin)) : undefined}
              canMove={k > 0}
            />
          ))}
        </section>
        {aside.length > 0 && (
          <section className="stack" aria-label="Set aside">
            <h2>Set aside</h2>
            {aside.map((pin) => (
              <PinCard key={pin.id} pin={pin} setAside canMove={pins.length < pinLimits.panels} />
            ))}
          </section>
        )}
      </div>
      <div className="stack">
        {drawn.length ? (
          <CaseFigure pins={drawn} options={options}>
            <div className={`row ${css.switches}`} role="group" aria-label="What the panels show">
              {switches.map(([name, words]) => (
                <CheckField
                  key={name}
                  checked={options[name] ?? false}
                  onChange={(on) => setPanelChoices({ [name]: on })}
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
              freezes the user, b, n, model and method, so one user can appear twice.
            </p>
          </div>
        )}
      </div>
    </div>
  );
}

function Visiting() {
  const own = useOwnPinCount();
  return (
    <section className="stack well" aria-label="Pins from elsewhere">
      <p>
        These pins came with a link or a project, and are not saved here.
        {own > 0 && ` You have ${counted(own, 'pin')} of your own.`}
      </p>
      <div className="row">
        <button type="button" className="primary" onClick={keepPins}>
          {own ? 'Keep beside mine' : 'Keep them'}
        </button>
        {own > 0 && (
          <button type="button" onClick={showOwnPins}>
            Show mine
          </button>
        )}
      </div>
    </section>
  );
}
