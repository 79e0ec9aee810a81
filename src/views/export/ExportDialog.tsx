import { useRef } from 'react';
import { createPortal } from 'react-dom';
import type { FigureSpec } from '../../figures/figureSpec';
import { Dialog } from '../shared/controls/Dialog';
import { useDraft } from './draft';
import css from './export.module.css';
import { CaptionFields, LimitFields, PaperFields } from './ExportFields';
import { Preview } from './Preview';
import { SaveButtons } from './SaveButtons';

/** A figure as it will be in the file, with all that an author can change about it. */
export function ExportDialog({ figure, onClose }: { figure: FigureSpec; onClose: () => void }) {
  const draft = useDraft(figure);
  const preview = useRef<HTMLDivElement>(null);
  const sheet = () => preview.current!.querySelector('svg')!;

  // Outside the figure, where its view's styles do not reach.
  return createPortal(
    <Dialog title={`Export: ${figure.title}`} kind="wide" onClose={onClose}>
      <div className={css.export}>
        <div className={`stack ${css.choices}`}>
          <PaperFields {...draft} />
          <LimitFields {...draft} />
          <CaptionFields {...draft} />
          <SaveButtons figure={figure} sheet={sheet} dpi={draft.style.dpi} />
        </div>
        <Preview {...draft} ref={preview} />
      </div>
    </Dialog>,
    document.body,
  );
}
