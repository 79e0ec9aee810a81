import type { Frame } from '../../figures/parts/look';
import { layOutGains, WhoGains } from '../../figures/report/WhoGains';
import { gainsFigure, type GainsReport } from '../../reports/whoGains';
import { showUsersOf } from '../../state/segment';
import { PageFigure } from '../shared/figure/PageFigure';
import { choices } from './choices';
import { figureIn } from './Frontier';

/** Each group's gain. A row opens its users in Population. */
export function Gains({ report }: { report: GainsReport }) {
  const { allGroups } = choices.use();
  const rows = allGroups ? report.rows : report.brief;

  function live(frame: Frame) {
    const { chart, places } = layOutGains(frame, rows);
    return (
      <div className="bins">
        <WhoGains frame={frame} rows={rows} />
        {rows.map(
          ({ segment, group, label }, k) =>
            segment && (
              <button
                key={k}
                type="button"

                title={`${label}: see these users in Population`}
                aria-label={`${group}, ${label}: see these users in Population`}
                style={{ insetInline: -6, top: chart.y(places[k] - 0.5), height: chart.y(1) - chart.y(0) }}
                onClick={() => showUsersOf(segment)}
              />
            ),
        )}
      </div>
    );
  }

  const heading = (
    <p className="aside">
      Choose a row to see its users.{' '}
      {report.rows.length > report.brief.length && (
        <button type="button" className="link" onClick={() => choices.set({ allGroups: !allGroups })}>
          {allGroups ? 'Show the main groups' : `Show all ${report.rows.length - 1} groups`}
        </button>
      )}
    </p>
  );
  return (
    <PageFigure {...figureIn(report)} {...gainsFigure(rows)} heading={heading} live={live} ignoresSliders />
  );
}
