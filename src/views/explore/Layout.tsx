import { useDeferredValue, type ReactNode } from 'react';
import type { Tone } from '../../figures/parts/look';
import { describeBasis } from '../../reports/plan';
import { PinButton } from '../cases/PinButton';
import { useAnalysis, usePlan } from '../shared/analysis';
import { later } from '../shared/later';
import css from './explore.module.css';

const MoreFigures = later(async () => (await import('./Below')).MoreFigures);
const MoreFindings = later(async () => (await import('./Below')).MoreFindings);

interface LayoutProps {
  user: number;
  /** Another plot is about to take this one's place. */
  busy?: boolean;
  plot: ReactNode;
  /** Under the plot. */
  figures: ReactNode;
  /** Beside it. */
  children: ReactNode;
}

/** The plot and the answer are painted first, and what lies below them once its code has come. */
export function Layout({ user, busy, plot, figures, children }: LayoutProps) {
  const whole = useDeferredValue(true, false);
  return (
    <div className={css.explore} aria-busy={!whole || busy}>
      <div className={css.figures}>
        <div className={css.plot}>
          <h2 className="unseen">Reward and risk</h2>
          {plot}
        </div>
        {figures}
        {whole && <MoreFigures user={user} />}
      </div>
      <div className={css.findings}>
        {children}
        {whole && <MoreFindings user={user} />}
      </div>
    </div>
  );
}

interface AnswerProps {
  tone: Tone;
  headline: string;
  /** Says that it is a what-if. */
  note?: string;
  children: ReactNode;
}

/** The one answer for this user, and what it rests on. Until the verdict is in there is none. */
export function Answer({ tone, headline, note, children }: AnswerProps) {
  const { study } = useAnalysis();
  const { plan } = usePlan();
  return (
    <section className={css.verdict} aria-label="Verdict" aria-busy={!plan}>
      <div className="row spread">
        {plan ? (
          <h2 className={tone}>{headline}</h2>
        ) : (
          <p className={css.pending}>Judging whether personalizing pays…</p>
        )}
        <PinButton />
      </div>
      {plan ? children : <p className={css.sentence}>The plot is provisional until then.</p>}
      {plan && (
        <p className={`aside ${css.basis}`}>
          {note ? (
            <>
              <b>{note}</b> Results and exported lists keep the real history.
            </>
          ) : (
            describeBasis(study, plan)
          )}
        </p>
      )}
    </section>
  );
}
