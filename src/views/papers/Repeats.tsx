import { memo } from 'react';
import { zhangPolicies } from '../../engine/papers/zhang/table';
import { measuresOf } from '../../engine/protocols/protocolOf';
import { repeated } from '../../engine/scores/repeats';
import type { Study } from '../../engine/study';
import { repeatsTable } from '../../reports/scoreTables';
import { fresh } from '../../state/useTask';
import { useAnalysis, useSettledB, useSlowTask } from '../shared/analysis';
import { Fold } from '../shared/controls/Fold';
import { ProtocolCaveats } from '../shared/ProtocolCaveats';
import { TableExport } from '../shared/controls/Save';
import { NumbersTable } from '../shared/Table';
import { WhenReady } from '../shared/Waiting';

const seeds = 5;
const repeatedSwitching = (study: Study, b: number) => repeated(study, seeds, zhangPolicies(study, b));

export const Repeats = memo(function Repeats() {
  return (
    <Fold
      id="repeats"
      title="How much is luck?"
      about={`The table above over ${seeds} seeds, as mean ± standard deviation. Each seed trains new models, and makes a new split unless that is fixed.`}
    >
      <RepeatsTable />
    </Fold>
  );
});

function RepeatsTable() {
  const { study } = useAnalysis();
  const outcome = useSlowTask(repeatedSwitching, useSettledB());
  return (
    <WhenReady outcome={fresh(outcome)}>
      {(rows) => (
        <>
          <NumbersTable
            table={repeatsTable(study, measuresOf(study), rows, false)}
            label="Means over seeds"
          />
          <TableExport
            name="repeats"
            table={(exact) => repeatsTable(study, measuresOf(study), rows, exact)}
          />
          <ProtocolCaveats />
        </>
      )}
    </WhenReady>
  );
}
