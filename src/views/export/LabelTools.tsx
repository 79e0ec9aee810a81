import type { LabelEdit } from '../../figures/parts/look';
import type { FoundLabel } from './adjustables';
import type { Edits } from './edits';
import css from './export.module.css';

interface LabelToolsProps {
  chosen: FoundLabel | undefined;
  edits: Edits;
  onEdit: (change: Edits) => void;
  onLabel: (key: string, change: LabelEdit) => void;
  onReset: () => void;
}

/** Under the preview: retypes or hides the chosen label, and undoes such changes. */
export function LabelTools({ chosen, edits: { labels, limits }, onEdit, onLabel, onReset }: LabelToolsProps) {
  const entries = Object.entries(labels ?? {});
  const hidden = entries.filter(([, edit]) => edit.hidden).length;
  const shown = Object.fromEntries(entries.map(([key, { hidden: _, ...rest }]) => [key, rest]));
  return (
    <div className="row">
      <p id="label-help" className="aside">
        Choose a label to retype it. Drag it, or move it with the arrow keys; Delete hides it.
      </p>
      <input
        key={chosen?.key}
        className={css.labelText}
        aria-label="Text of the label"
        placeholder={chosen?.own || 'Text of the label'}
        maxLength={120}
        disabled={chosen?.own === undefined}
        defaultValue={chosen && (labels?.[chosen.key]?.text ?? chosen.own)}
        onChange={({ target }) => onLabel(chosen!.key, { text: target.value.trim() || undefined })}
      />
      <button
        type="button"
        className="quiet"
        disabled={!chosen || chosen.fixed}
        onClick={() => onLabel(chosen!.key, { hidden: true })}
      >
        Hide label
      </button>
      <button type="button" className="quiet" disabled={!hidden} onClick={() => onEdit({ labels: shown })}>
        Show hidden{hidden > 0 && ` (${hidden})`}
      </button>
      <button type="button" className="quiet" disabled={!labels && !limits} onClick={onReset}>
        Reset labels and axes
      </button>
    </div>
  );
}
