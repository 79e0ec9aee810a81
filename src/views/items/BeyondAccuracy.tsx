import './beyond.css';
import type { Study } from '../../engine/study';
import { tableBeyondAccuracy } from '../../engine/tasks/beyondAccuracy';
import { beyondAccuracySection } from '../../reports/beyondAccuracy';
import { useTask } from '../../state/useTask';
import { setView } from '../../state/view';
import { TableExport } from '../shared/TableExport';
import { WhenReady } from '../shared/Waiting';

/** The rows of the table of models, on the measures beyond accuracy. */
export function BeyondAccuracy({ study: asked }: { study: Study }) {
  return (
    <WhenReady outcome={useTask(tableBeyondAccuracy, asked)}>
      {(numbers, [study]) => {
        const { rows, measures, paragraphs, tables, exact } = beyondAccuracySection.write(study, numbers);
        const [shown] = tables;
        return (
          <div className="beyond-accuracy">
            <div className="stack">
              <div className="scroller" role="region" aria-label="Measures beyond accuracy" tabIndex={0}>
                <table className="numbers">
                  <thead>
                    <tr>
                      {shown.columns.map((name, k) => (
                        <th key={name} scope="col" className={k ? undefined : 'text'}>
                          {name}
                        </th>
                      ))}
                    </tr>
                  </thead>
                  <tbody>
                    {shown.rows.map(([label, ...cells], line) => (
                      <tr key={line}>
                        <th scope="row">{label}</th>
                        {measures.map(({ id, best }, k) => (
                          <td key={id}>{rows[line].values[id] === best ? <b>{cells[k]}</b> : cells[k]}</td>
                        ))}
                      </tr>
                    ))}
                  </tbody>
                </table>
              </div>
              <div className="row spread">
                <p className="aside">
                  {paragraphs}{' '}
                  <button type="button" className="link" onClick={() => setView({ view: 'items' })}>
                    See the items
                  </button>
                </p>
                <TableExport name="beyond-accuracy" table={(plain) => (plain ? exact : shown)} />
              </div>
            </div>
            <dl className="aside">
              {measures.map(({ id, definition }) => (
                <div key={id}>
                  <dt>{id}</dt> <dd>{definition}</dd>
                </div>
              ))}
            </dl>
          </div>
        );
      }}
    </WhenReady>
  );
}
