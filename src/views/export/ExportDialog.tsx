import { useEffect, useMemo, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { paperFrame, Sheet } from '../../figures/file/Sheet';
import { palettes, type Frame, type LabelEdit } from '../../figures/parts/look';
import { Dialog } from '../shared/controls/Dialog';
import { CheckField } from '../shared/controls/fields';
import type { FigureSpec } from '../../figures/figureSpec';
import { findAdjustables, type Adjustables } from './adjustables';
import { captionFor } from './caption';
import { CaptionField } from './CaptionField';
import { paperFor, useLastStyle, type Style } from './choices';
import { useEdits } from './edits';
import { LimitFields, PaperFields } from './ExportFields';
import { LabelHandles } from './LabelHandles';
import { LabelTools } from './LabelTools';
import { SaveButtons } from './SaveButtons';
import css from './export.module.css';

/** A figure as it will be in the file, with all that an author can change about it. */
export function ExportDialog({ figure, onClose }: { figure: FigureSpec; onClose: () => void }) {
  const [edits, edit] = useEdits(figure);
  const lastStyle = useLastStyle();
  const style = edits.style ?? lastStyle;
  function restyle(change: Partial<Style>) {
    const next = { ...style, ...change };
    useLastStyle.setState(next, true);
    edit({ style: next });
  }
  const [found, setFound] = useState<Adjustables>({ labels: [], axes: [], units: '' });
  const caption = figure.caption ?? captionFor(figure.title);
  const shownCaption = style.captioned ? (edits.caption?.text ?? caption) : '';

  const paper = paperFor(figure, style, edits.height);
  const { width, height, type, draw } = paper;
  const { labels } = edits;
  const limits = edits.limits?.[found.units];
  const frame: Frame = useMemo(
    () => ({ ...paperFrame({ width, height, type }), palette: palettes[style.colours], limits, labels }),
    [width, height, type, style.colours, limits, labels],
  );
  const drawn = useMemo(
    () => (
      <Sheet frame={frame} caption={shownCaption}>
        {draw(frame)}
      </Sheet>
    ),
    [draw, frame, shownCaption],
  );

  const preview = useRef<HTMLDivElement>(null);
  const sheet = () => preview.current!.querySelector('svg')!;
  useEffect(() => {
    const request = requestAnimationFrame(() => setFound(findAdjustables(sheet())));
    return () => cancelAnimationFrame(request);
  }, [drawn]);

  const [chosen, setChosen] = useState<string>();
  const change = (key: string, to: LabelEdit) =>
    edit({ labels: { ...labels, [key]: { ...labels?.[key], ...to } } });
  function reset() {
    edit({ labels: undefined, limits: undefined });
    setChosen(undefined);
  }

  // Outside the figure, where its view's styles do not reach.
  return createPortal(
    <Dialog title={`Export: ${figure.title}`} kind="wide" onClose={onClose}>
      <div className={css.export}>
        <div className={`stack ${css.choices}`}>
          <PaperFields
            style={style}
            onStyle={restyle}
            paper={paper}
            onHeight={(next) => edit({ height: next })}
          />
          {paper.compact && (
            <p className="aside">
              To keep its type readable, the slide shows the plots alone. For the rest, type a greater height
              or a smaller type size.
            </p>
          )}
          <LimitFields
            axes={found.axes}
            limits={limits}
            onChange={(next) => edit({ limits: { ...edits.limits, [found.units]: next } })}
          />
          <CheckField checked={style.captioned} onChange={(captioned) => restyle({ captioned })}>
            Caption
          </CheckField>
          {style.captioned && (
            <CaptionField
              own={caption}
              written={edits.caption}
              onChange={(next) => edit({ caption: next })}
            />
          )}
          <SaveButtons figure={figure} sheet={sheet} dpi={style.dpi} />
        </div>
        <div className={`stack ${css.preview}`}>
          <div className={css.desk} role="region" aria-label="Preview" tabIndex={0}>
            <div className={css.sheet} ref={preview} style={{ maxWidth: `${Math.max(width * 1.6, 150)}mm` }}>
              {drawn}
              <LabelHandles
                frame={frame}
                labels={found.labels}
                chosen={chosen}
                onChoose={setChosen}
                onChange={change}
              />
            </div>
          </div>
          {(found.labels.length > 0 || labels) && (
            <LabelTools
              chosen={found.labels.find(({ key }) => key === chosen)}
              edits={edits}
              onEdit={edit}
              onLabel={change}
              onReset={reset}
            />
          )}
        </div>
      </div>
    </Dialog>,
    document.body,
  );
}
