import { use, useState } from 'react';
import { messageOf } from '../../core/refusal';
import type { FigureSpec } from '../../figures/figureSpec';
import { standAlone } from '../../figures/file/standAlone';
import { toCsv } from '../../io/write/table';
import { Save } from '../shared/controls/Save';
import { Stale } from '../shared/stale';
import { toPng } from './png';
import css from './export.module.css';

interface SaveButtonsProps {
  figure: FigureSpec;
  /** The preview: files are made from exactly what it shows. */
  sheet: () => SVGSVGElement;
  dpi: number;
}

export function SaveButtons({ figure: { id, title, data }, sheet, dpi }: SaveButtonsProps) {
  const [status, setStatus] = useState<{ done?: string; problem?: string }>({});
  const stale = use(Stale);
  const markup = () => new XMLSerializer().serializeToString(sheet());
  const length = (side: string) => parseFloat(sheet().getAttribute(side)!);
  const makers = {
    pdf: async () =>
      (await import('../../figures/file/pdf')).toPdf(markup(), {
        width: length('width'),
        height: length('height'),
        title,
        otherwise: 'PNG or SVG',
      }),
    svg: () => standAlone(markup()),
    png: async () => toPng(await standAlone(markup()), length('width'), length('height'), dpi),
    csv: () => toCsv(data()),
  };

  // Safari allows the write only during the click, so it gets a promise of the picture.
  async function copy() {
    const picture = makers.png();
    try {
      await navigator.clipboard.write([new ClipboardItem({ 'image/png': picture })]);
      setStatus({ done: 'Copied.' });
    } catch {
      const refused = 'The browser keeps this page from the clipboard. Save the PNG instead.';
      setStatus({ problem: await picture.then(() => refused, messageOf) });
    }
  }

  return (
    <>
      <div className={css.save} role="group" aria-label="Save as">
        {Object.entries(makers).map(([extension, make]) => (
          <Save
            key={extension}
            name={`${id}.${extension}`}
            className={extension === 'csv' ? '' : 'primary'}
            make={make}
            onDone={(outcome) =>
              setStatus('saved' in outcome ? { done: `Saved ${outcome.saved}.` } : outcome)
            }
          >
            {extension.toUpperCase()}
          </Save>
        ))}
        <button type="button" disabled={stale} onClick={() => void copy()}>
          Copy PNG
        </button>
      </div>
      <p role="status" className={status.problem ? 'problem' : 'aside'}>
        {stale ? 'Waiting for the new numbers…' : (status.problem ?? status.done)}
      </p>
    </>
  );
}
