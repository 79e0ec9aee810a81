import './formula.css';
import { render } from 'katex';
import rules from 'katex/dist/katex.min.css?raw';
import { memo, useLayoutEffect, useRef } from 'react';

// KaTeX's own sheet would bundle sixty font files; formula.css names the few that the lessons use.
const sheet = new CSSStyleSheet();
sheet.replaceSync(rules.replace(/@font-face\s*\{[^}]*\}/g, ''));
document.adoptedStyleSheets.push(sheet);

/** One line of TeX. No text of the reader's goes into it. */
export const Formula = memo(function Formula({ tex }: { tex: string }) {
  const line = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => render(tex, line.current!), [tex]);
  return <div className="formula" ref={line} />;
});
