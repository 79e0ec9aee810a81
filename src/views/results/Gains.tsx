import type { GainRow } from '../../core/onePage';
import type { Frame } from '../../figures/parts/look';
import { gainsHeight, rowHeight, rowPlaces, WhoGains } from '../../figures/report/WhoGains';
import { unbroken } from '../../io/write/numbers';
import { thresholdQuestion, type GainsReport } from '../../reports/whoGains';
import { showUsersOf } from '../../state/segment';
import { PageFigure } from '../shared/PageFigure';
import { choices } from './choices';

/** For whom personalizing pays, and from how much history. */
export function Gains({ report }: { report: GainsReport }) {
  const { heading, groups, threshold, note, exact } = report;
  const { allGroups } = choices.use();
  const rows = allGroups ? report.rows : report.brief;
  return (
    <section className="gains" aria-label={heading}>
      <div className="stack">
        <h2>{heading}</h2>
        <p className="lede">{unbroken(groups)}</p>
        <h2>{thresholdQuestion}</h2>
        <p className="lede">{unbroken(threshold)}</p>
        <p className="aside">{note} Choose a row to see its users.</p>
      </div>
      <div className="stack">
        <PageFigure
          id="who-gains"
          title="Gain by group"
          ignoresSliders
          heading={
            report.rows.length > report.brief.length && (
              <button type="button" className="link" onClick={() => choices.set({ allGroups: !allGroups })}>
                {allGroups ? 'Show the main groups' : `Show all ${report.rows.length - 1} groups`}
              </button>
            )
          }
          height={() => gainsHeight(rows)}
          draw={(frame) => <WhoGains frame={frame} rows={rows} />}
          live={(frame) => <LinkedRows frame={frame} rows={rows} />}
          data={() => exact}
          caption={`${report.basis} ${note}`}
        />
      </div>
    </section>
  );
}

function LinkedRows({ frame, rows }: { frame: Frame; rows: GainRow[] }) {
  const places = rowPlaces(rows);
  return (
    <div>
      <WhoGains frame={frame} rows={rows} />
      {rows.map(
        ({ segment, group, label }, k) =>
          segment && (
            <button
              key={k}
              type="button"
              className="gain-row"
              title={`${label}: see these users in Population`}
              aria-label={`${group}, ${label}: see these users in Population`}
              style={{ top: (places[k] - rowHeight / 2) * frame.size, height: rowHeight * frame.size }}
              onClick={() => showUsersOf(segment)}
            />
          ),
      )}
    </div>
  );
}
