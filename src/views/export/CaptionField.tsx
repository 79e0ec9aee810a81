import type { Edits } from './edits';

interface CaptionFieldProps {
  /** The figure's own caption. */
  own: string;
  written: Edits['caption'];
  onChange: (caption: Edits['caption']) => void;
}

/** An author's caption is kept, with a warning once the settings that it may quote have changed. */
export function CaptionField({ own, written, onChange }: CaptionFieldProps) {
  return (
    <>
      <textarea
        aria-label="Text of the caption"
        rows={3}
        maxLength={2000}
        value={written?.text ?? own}
        onChange={({ target }) =>
          onChange(target.value === own ? undefined : { text: target.value, replaces: own })
        }
      />
      {written && written.replaces !== own && (
        <p className="problem">The figure has changed since you wrote this. It now shows: {own}</p>
      )}
      {written && (
        <button type="button" className="link" onClick={() => onChange(undefined)}>
          Use the figure’s own caption
        </button>
      )}
    </>
  );
}
