import type { ReactNode } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { messageOf } from '../../core/refusal';

function Fallback({ error }: FallbackProps) {
  return (
    <div className="waiting" role="alert">
      <h2>This part of Tangency failed</h2>
      <p>{messageOf(error)}</p>
      <p className="aside">Your stored datasets and answers are safe. Reload, or go on in another view.</p>
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </div>
  );
}

/** Turns a crash in its children into a message, until `resetKey` changes. */
export function SafetyNet({ resetKey, children }: { resetKey?: string; children: ReactNode }) {
  return (
    <ErrorBoundary FallbackComponent={Fallback} resetKeys={[resetKey]}>
      {children}
    </ErrorBoundary>
  );
}
