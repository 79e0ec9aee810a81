import { type ReactNode } from 'react';
import type { Policy } from '../../../engine/policies/policy';
import { measuresOf } from '../../../engine/protocolOf';
import { type RowMeans } from '../../../engine/tasks/experiments';
import { findRow } from '../../../engine/tasks/tables';
import { useWorkbench } from '../../shared/workbench';
import { choices, useMeasure } from '../choices';

interface ExperimentProps {
  id: string;
  title: string;
  about: ReactNode;
  children: ReactNode;
}

/** An experiment that trains many models, and so waits to be asked for. */
export function Experiment({ id, title, about, children }: ExperimentProps) {
  const { running } = choices.use();
  const on = running.includes(id);
  return (
    <section className="stack" aria-label={title}>
      <div className="row spread experiment-head">
        <h2>{title}</h2>
        <button
          type="button"
          aria-label={`${on ? 'Close' : 'Run'}: ${title}`}
          onClick={() =>
            choices.set({ running: on ? running.filter((other) => other !== id) : [...running, id] })
          }
        >
          {on ? 'Close' : 'Run'}
        </button>
      </div>
      <p className="aside">{about}</p>
      {on && children}
    </section>
  );
}

/** The chosen measure, and its value in a policy's row. */
export function useColumn() {
  const { study } = useWorkbench();
  const measure = useMeasure();
  const column = measuresOf(study).indexOf(measure);
  return {
    measure,
    column,
    valueOf: (rows: RowMeans[], policy: Policy) => findRow(rows, policy)!.means[column],
  };
}
