import { useRef, useState } from 'react';
import css from './share.module.css';

/** A text to take elsewhere. Where the clipboard is closed to the page, the text is left selected. */
export function CopyField({ label, text }: { label: string; text: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  const [refused, setRefused] = useState(false);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      input.current?.select();
      setRefused(true);
    }
  }
  return (
    <div className={`row ${css.copyField}`}>
      <input ref={input} readOnly aria-label={label} value={text} onFocus={({ target }) => target.select()} />
      <button type="button" className="primary" aria-live="polite" onClick={() => void copy()}>
        {copied === text ? 'Copied' : 'Copy'} <span className="unseen">{label.toLowerCase()}</span>
      </button>
      {refused && (
        <p className="problem" role="alert">
          The browser keeps this page from the clipboard. The text is selected for you to copy.
        </p>
      )}
    </div>
  );
}
