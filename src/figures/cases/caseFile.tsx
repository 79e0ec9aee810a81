import { renderToStaticMarkup } from 'react-dom/server';
import type { CasePanel } from './casePanel';
import { paperFrame, paperHeight, paperPresets, Sheet } from '../file/Sheet';
import { standAlone } from '../file/standAlone';
import { palettes } from '../parts/look';
import { CasePanels } from './CasePanels';
import { layOutPanels } from './layOutPanels';

const options = { attributes: true, history: true, lists: true, heldOut: true, sharedAxes: true };

/** The SVG file that the page exports for these panels at two columns, with all their parts. */
export function caseFile(panels: CasePanel[], caption: string): Promise<string> {
  const paper = paperPresets.page;
  const { width, size } = paperFrame(paper);
  const height = paperHeight(layOutPanels(panels, options, width / size).height, paper.type);
  const frame = { ...paperFrame({ ...paper, height }), palette: palettes.light };
  return standAlone(
    renderToStaticMarkup(
      <Sheet frame={frame} caption={caption}>
        <CasePanels frame={frame} panels={panels} options={options} />
      </Sheet>,
    ),
  );
}
