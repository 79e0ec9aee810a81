import './export.css';
import { useEffect, useMemo, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { paperFrame, Sheet } from '../../figures/file/Sheet';
import { palettes, type Frame } from '../../figures/parts/look';
import { resolvedView } from '../../state/address';
import { Dialog } from '../shared/Dialog';
import { CheckField } from '../shared/fields';
import type { PlateProps } from '../shared/Plate';
import { captionFor } from './caption';
import { paperFor, useStyle, useTouches, type Touches } from './choices';
import { LimitFields, PaperFields } from './ExportFields';
import { LabelHandles } from './LabelHandles';
import { SaveButtons } from './SaveButtons';
import { survey } from './survey';

/** Touches belong to a picture: another user's has other labels and needs other limits. */
function pictureKey({ id, caption }: PlateProps): string {
  const { view, data, user } = resolvedView();
  return JSON.stringify([data.id, view, id, caption ?? user]);
}

/** A figure as it will be in the file, with all that an author can change about it. */
export function ExportDialog({ plate, onClose }: { plate: PlateProps; onClose: () => void }) {
  const style = useStyle();
  const key = pictureKey(plate);
  const touches = useTouches((all) => all[key]) ?? {};
  const touch = (change: Touches) => useTouches.setState((all) => ({ [key]: { ...all[key], ...change } }));
  const [caption, setCaption] = useState(() => plate.caption ?? captionFor(plate.title));
  const shownCaption = style.captioned ? caption : '';

  const paper = paperFor(plate.heightInFile ?? plate.height, style, touches.height);
  const { width, height, type } = paper;
  const { limits, labels } = touches;
  const frame: Frame = useMemo(
    () => ({ ...paperFrame({ width, height, type }), palette: palettes[style.colours], limits, labels }),
    [width, height, type, style.colours, limits, labels],
  );
  const { draw } = plate;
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
  const [found, setFound] = useState<ReturnType<typeof survey>>({ labels: [], axes: [] });
  useEffect(() => {
    const request = requestAnimationFrame(() => setFound(survey(sheet())));
    return () => cancelAnimationFrame(request);
  }, [drawn]);

  const [chosen, setChosen] = useState<string>();
  const change = (label: string, to: NonNullable<Frame['labels']>[string]) =>
    touch({ labels: { ...labels, [label]: to } });
  const shown = Object.entries(labels ?? {}).filter(([, state]) => state !== 'hidden');
  const hidden = Object.keys(labels ?? {}).length - shown.length;

  // Outside the plate, where its view's styles do not reach.
  return createPortal(
    <Dialog title={`Export: ${plate.title}`} kind="wide" onClose={onClose}>
      <div className="export">
        <div className="stack choices">
          <PaperFields paper={paper} onHeight={(next) => touch({ height: next })} />
          <LimitFields axes={found.axes} limits={limits} onChange={(next) => touch({ limits: next })} />
          <CheckField checked={style.captioned} onChange={(captioned) => useStyle.setState({ captioned })}>
            Caption
          </CheckField>
          {style.captioned && (
            <textarea
              aria-label="Text of the caption"
              rows={3}
              maxLength={2000}
              value={caption}
              onChange={({ target }) => setCaption(target.value)}
            />
          )}
          <SaveButtons plate={plate} sheet={sheet} />
        </div>
        <div className="stack preview">
          <div className="desk" role="region" aria-label="Preview" tabIndex={0}>
            <div className="sheet" ref={preview} style={{ maxWidth: `${Math.max(width * 1.6, 150)}mm` }}>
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
          {(found.labels.length > 0 || hidden > 0) && (
            <div className="row">
              <p id="label-help" className="aside">
                Drag a label, or move it with the arrow keys; Delete hides it.
              </p>
              <button
                type="button"
                className="quiet"
                disabled={!found.labels.some((label) => label.key === chosen)}
                onClick={() => change(chosen!, 'hidden')}
              >
                Hide label
              </button>
              <button
                type="button"
                className="quiet"
                disabled={!hidden}
                onClick={() => touch({ labels: Object.fromEntries(shown) })}
              >
                Show hidden{hidden > 0 && ` (${hidden})`}
              </button>
              <button
                type="button"
                className="quiet"
                disabled={!labels && !limits}
                onClick={() => touch({ labels: undefined, limits: undefined })}
              >
                Reset labels and axes
              </button>
            </div>
          )}
        </div>
      </div>
    </Dialog>,
    document.body,
  );
}
