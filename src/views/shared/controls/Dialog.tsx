import { useCallback, useId, type ReactNode } from 'react';
import { IconButton } from './Icon';

interface DialogProps {
  title: string;
  /** `drawer` sits at the right edge, and `wide` takes most of the window. */
  kind?: 'drawer' | 'wide';
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({ title, kind, onClose, children }: DialogProps) {
  const heading = useId();
  const open = useCallback((dialog: HTMLDialogElement | null) => dialog?.showModal(), []);
  return (
    <dialog
      ref={open}
      className={kind}
      aria-labelledby={heading}
      closedby="any"
      onClose={(event) => event.target === event.currentTarget && onClose()}
    >
      <div className="dialog-head">
        <h2 id={heading}>{title}</h2>
        <IconButton
          icon="close"
          label="Close"
          onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}
        />
      </div>
      <div className="dialog-body">{children}</div>
    </dialog>
  );
}
