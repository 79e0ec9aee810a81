import { served } from '../engine/plan/plan';
import { gather } from '../engine/runtime/task';
import { remarks } from '../engine/scores/remarks';
import { resolvedSettings } from '../engine/settings/settingsFile';
import { userIndex } from '../engine/study';
import { caseCaption } from '../reports/caption';
import { casePanel, pinNumbers, pinOf } from '../reports/casePanels';
import { reportText } from '../reports/print/reportText';
import { describeRemarks, protocolCaveats } from '../reports/remarks';
import { caseReport } from '../reports/userCase';
import { withEngine } from './nodeEngine';
import type { Data } from './open';
import type { Result } from './result';
import { studyOf } from './study';
import type { Running, Settings } from './tangency.d';

/** One user's served list and what it rests on. `figure` makes their panel as SVG. */
export async function explanation(
  data: Data,
  user: string,
  settings: Settings,
  running: Running,
): Promise<Result & { figure(): Promise<string> }> {
  const { study, request, warnings } = studyOf(data, settings);
  userIndex(study.dataset, user);
  const asked = pinOf(study, user, request.b);
  const { numbers, lists, notes } = await withEngine(running, (engine) =>
    engine.get(
      gather({
        numbers: pinNumbers(study, asked, request.rule),
        lists: served(study, request),
        notes: remarks(study),
      }),
    ),
  );
  const panel = casePanel(study, asked, numbers);
  const { json, blocks } = caseReport(study, numbers.plane, lists, panel);
  return {
    json: { ...json, settings: resolvedSettings(study, request) },
    text: reportText([{ heading: '', blocks }]),
    warnings: [
      ...warnings,
      ...describeRemarks(study, notes, [asked.model, lists.plan.baseline]),
      ...protocolCaveats(study),
    ],
    // React and the fonts would slow the start of everything else.
    figure: async () =>
      (await import('../figures/cases/caseFile')).caseFile(
        [panel],
        caseCaption(study, [{ ...asked, b: panel.b }]),
      ),
  };
}
