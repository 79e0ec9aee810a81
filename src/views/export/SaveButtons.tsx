import { use, useState } from 'react';
import { messageOf } from '../../core/refusal';
import { standAlone } from '../../figures/file/standAlone';
import { toCsv } from '../../io/write/table';
import { download } from '../shared/download';
import type { FigureSpec } from '../shared/figureSpec';
import { Stale } from '../shared/stale';
import { toPng } from './png';

interface SaveButtonsProps {
  figure: FigureSpec;
  /** The preview: files are made from exactly what it shows. */
  sheet: () => SVGSVGElement;
  dpi: number;
}

export function SaveButtons({ figure: { id, title, data }, sheet, dpi }: SaveButtonsProps) {
  const [state, setState] = useState<{ busy?: boolean; done?: string; problem?: string }>({});
  const stale = use(Stale);
  const markup = () => new XMLSerializer().serializeToString(sheet());
  const size = () =>
    ['width', 'height'].map((side) => parseFloat(sheet().getAttribute(side)!)) as [number, number];
  const png = async () => toPng(await standAlone(markup()), ...size(), dpi);

  const save = (extension: string, type: string, make: () => BlobPart | Promise<BlobPart>) => async () => {
    download(`${id}.${extension}`, await make(), type);
    return `Saved ${id}.${extension}.`;
  };
  const actions = {
    PDF: save('pdf', 'application/pdf', async () =>
      (await import('./pdf')).toPdf(markup(), ...size(), title),
    ),
    SVG: save('svg', 'image/svg+xml', () => standAlone(markup())),
    PNG: save('png', 'image/png', png),
    CSV: save('csv', 'text/csv', () => toCsv(data())),
    // Safari allows the write only during the click, so it gets a promise of the picture.
    async 'Copy PNG'() {
      const picture = png();
      const write = async () => navigator.clipboard.write([new ClipboardItem({ 'image/png': picture })]);
      const [copied] = await Promise.all([
        write().then(
          () => true,
          () => false,
        ),
        picture,
      ]);
      if (!copied) throw new Error('The browser keeps this page from the clipboard. Save the PNG instead.');
      return 'Copied.';
    },
  };

  function run(action: () => Promise<string>) {
    if (state.busy) return;
    setState({ busy: true });
    action().then(
      (done) => setState({ done }),
      (error) => setState({ problem: messageOf(error) }),
    );
  }

  return (
    <>
      <div className="save" role="group" aria-label="Save as" aria-busy={state.busy}>
        {Object.entries(actions).map(([name, action]) => (
          <button
            key={name}
            type="button"
            className={['PDF', 'SVG', 'PNG'].includes(name) ? 'primary' : undefined}
            disabled={stale}
            onClick={() => run(action)}
          >
            {name}
          </button>
        ))}
      </div>
      <p role="status" className={state.problem ? 'problem' : 'aside'}>
        {stale
          ? 'Waiting for the new numbers…'
          : state.busy
            ? 'Making the file…'
            : (state.problem ?? state.done)}
      </p>
    </>
  );
}
