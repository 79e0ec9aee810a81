import type { Study } from '../../engine/study';
import { reportFormats, type ReportFormat } from '../../figures/report/reportFile';
import { onePage } from '../../reports/onePage';
import { engine } from '../../workers/engine';
import { useSaving } from './useSaving';

const types = { pdf: 'application/pdf', html: 'text/html' };

/** The answer as one page to hand on. */
export function ReportExport({ study }: { study: Study }) {
  const { disabled, save } = useSaving();
  const saveAs = (format: ReportFormat) =>
    void save(
      `report.${format}`,
      async () => reportFormats[format](await onePage(study, engine)),
      types[format],
    );
  return (
    <div className="row">
      <button type="button" className="primary" disabled={disabled} onClick={() => saveAs('pdf')}>
        Save the report as PDF
      </button>
      <button
        type="button"
        aria-label="Save the report as HTML"
        disabled={disabled}
        onClick={() => saveAs('html')}
      >
        as HTML
      </button>
    </div>
  );
}
