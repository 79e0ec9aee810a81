import { format, groups } from 'd3';
import { memo, type ReactNode } from 'react';
import { directionOf } from '../../core/measures/measures';
import { ruleNames } from '../../core/portfolio/switch';
import { zhangCaveat } from '../../engine/printedZhang';
import { repeatsTable } from '../../engine/reports';
import type { Study } from '../../engine/study';
import {
  alongTraining,
  coldStart,
  epochSteps,
  historySteps,
  repeated,
  type RowMeans,
} from '../../engine/tasks/experiments';
import { hitModel } from '../../engine/tasks/learned';
import { measuresOf, zhangRows } from '../../engine/tasks/tables';
import { counted, rowNoun } from '../../engine/wording';
import type { Line } from '../../figures/LineChart';
import type { Outcome } from '../../state/useTask';
import { useView } from '../../state/view';
import { LinePlate, ruleLine } from '../shared/LinePlate';
import { NumbersTable } from '../shared/NumbersTable';
import { TableExport } from '../shared/TableExport';
import { WhenReady } from '../shared/Waiting';
import { useSettledB, useSlowTask, useWorkbench } from '../shared/workbench';
import { choices, useMeasure } from './choices';

interface ExperimentProps {
  id: string;
  title: string;
  about: ReactNode;
  children: ReactNode;
}

/** An experiment that trains many models, and so waits to be asked for. */
function Experiment({ id, title, about, children }: ExperimentProps) {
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

/** A result for other settings has other rows and measures, so it is not shown while the new one is on its way. */
const fresh = <T, Args>(outcome: Outcome<T, Args>): Outcome<T, Args> =>
  outcome.stale ? { stale: false } : outcome;

/** The chosen measure, and its value in the row of a given name. */
function useColumn() {
  const { study } = useWorkbench();
  const measure = useMeasure();
  const column = measuresOf(study).indexOf(measure);
  return {
    measure,
    column,
    valueOf: (rows: RowMeans[], name: string) => rows.find((row) => row.name === name)!.means[column],
  };
}

const seeds = 5;
const repeatedSwitching = (study: Study, b: number) => repeated(study, seeds, (run) => zhangRows(run, b));

export const Repeats = memo(function Repeats() {
  return (
    <Experiment
      id="repeats"
      title="How much is luck?"
      about={`The table above over ${seeds} seeds, as mean ± standard deviation. Each seed trains new models, and makes a new split unless that is fixed.`}
    >
      <RepeatsTable />
    </Experiment>
  );
});

function RepeatsTable() {
  const { study } = useWorkbench();
  const outcome = useSlowTask(repeatedSwitching, useSettledB());
  return (
    <WhenReady outcome={fresh(outcome)}>
      {(rows) => (
        <>
          <NumbersTable table={repeatsTable(measuresOf(study), rows, false)} label="Means over seeds" />
          <TableExport name="repeats" table={(exact) => repeatsTable(measuresOf(study), rows, exact)} />
          {study.settings.preset === 'zhang' && <p className="aside">{zhangCaveat}</p>}
        </>
      )}
    </WhenReady>
  );
}

export const Training = memo(function Training() {
  return (
    <Experiment
      id="training"
      title="Does it depend on how well BPR is trained?"
      about="Each rule’s gain over plain BPR, as BPR is trained for longer. Above the line the method helps; below, it hurts."
    >
      <TrainingCurves />
    </Experiment>
  );
});

function TrainingCurves() {
  const { measure, valueOf } = useColumn();
  const rule = useView((view) => view.settings.rule);
  const outcome = useSlowTask(alongTraining, useSettledB());
  const x = { title: 'Epochs of BPR', log: true, ticks: epochSteps };
  return (
    <WhenReady outcome={fresh(outcome)}>
      {(runs) => {
        const gains = (name: string) =>
          runs.map(
            (rows) =>
              directionOf(measure) *
              (valueOf(rows, 'BPR') ? valueOf(rows, name) / valueOf(rows, 'BPR') - 1 : 0),
          );
        const lines: Line[] = [
          { name: 'No switch', tone: 'personalized', values: gains('Opt-BPR') },
          ...ruleNames.map((name) => ({ ...ruleLine(name, rule), values: gains(`Opt-${name}`) })),
        ];
        return (
          <div className="side-by-side">
            <LinePlate
              id="gain-by-training"
              title="Gain by training"
              at={epochSteps}
              lines={lines}
              x={x}
              y={{
                title: `Gain in ${measure} over BPR`,
                format: (gain) => format(gain ? '+.0%' : '.0%')(gain),
              }}
              level={0}
              points
            />
            <LinePlate
              id="bpr-by-training"
              title="BPR itself"
              at={epochSteps}
              lines={[
                { name: 'BPR', tone: 'personalized', values: runs.map((rows) => valueOf(rows, 'BPR')) },
              ]}
              x={x}
              y={{ title: measure }}
              points
            />
          </div>
        );
      }}
    </WhenReady>
  );
}

export const ColdStart = memo(function ColdStart() {
  const noun = rowNoun(useWorkbench().study.dataset);
  return (
    <Experiment
      id="cold-start"
      title="How much must be known before personalizing pays?"
      about={`The same half of the users keeps only a few ${noun}s, every built-in model is trained again, and those users are scored. This takes ${historySteps.length} times as long as the first table.`}
    >
      <ColdStartCurves noun={noun} />
    </Experiment>
  );
});

function ColdStartCurves({ noun }: { noun: string }) {
  const { measure, column, valueOf } = useColumn();
  const rule = useView((view) => view.settings.rule);
  const outcome = useSlowTask(coldStart, useSettledB());
  const looks: Omit<Line, 'values'>[] = [
    { name: 'POP', tone: 'popular', bold: true },
    { name: 'BPR', tone: 'personalized' },
    { name: 'EASE', tone: 'personalized', dash: 'dashed' },
    { name: 'iALS', tone: 'personalized', dash: 'long' },
    { name: 'ItemKNN', tone: 'personalized', dash: 'dotted' },
    { name: `Opt-${rule}`, tone: 'muted' },
    { name: 'Blend', tone: 'accent', bold: true },
    { name: 'Auto', tone: 'text', dash: 'dashed' },
  ];
  return (
    <WhenReady outcome={fresh(outcome)}>
      {(runs) => {
        const lines = looks.map((look) => ({
          ...look,
          values: runs.map(({ rows }) => valueOf(rows, look.name)),
        }));
        const paysFrom = ({ name }: Line) =>
          1 + runs.findLastIndex(({ rows }) => !rows.find((row) => row.name === name)!.ahead[column]);
        const steps = groups(lines.slice(1), paysFrom)
          .sort(([first], [second]) => first - second)
          .map(([step, group]) => {
            const when =
              step < runs.length ? `from ${counted(historySteps[step], noun)}` : 'at none of these lengths';
            return `${when} for ${group.map(({ name }) => name).join(', ')}`;
          });
        return (
          <>
            <p className="lede">
              Personalizing clearly beats the popular list {steps.join('; ')}.{' '}
              <span className="aside">
                Clearly means by two standard errors, over {counted(runs[0].users, 'user')}.
              </span>
            </p>
            <LinePlate
              id="cold-start"
              title="Accuracy by history length"
              at={historySteps}
              lines={lines}
              x={{ title: `Most ${noun}s kept`, log: true, ticks: historySteps }}
              y={{ title: measure }}
              height={27}
              points
            />
          </>
        );
      }}
    </WhenReady>
  );
}

export const Calibration = memo(function Calibration() {
  const outcome = useSlowTask(hitModel);
  const percent = format('.0%');
  return (
    <section className="stack calibration" aria-label="Calibration">
      <h2>Can the learned chances be trusted?</h2>
      <p className="aside">
        Candidates grouped by their predicted chance of a hit, against the share that were hits in the
        validation slice, for users whom the regression was not fitted on.
      </p>
      <WhenReady outcome={outcome}>
        {({ calibration }) => {
          const at = calibration.map(({ predicted }) => predicted);
          const lines: Line[] = [
            { name: 'Perfect', tone: 'faint', dash: 'dashed', values: at },
            {
              name: 'Observed',
              tone: 'accent',
              bold: true,
              values: calibration.map(({ observed }) => observed),
            },
          ];
          const axis = { format: Math.max(...at) < 0.1 ? format('.1%') : percent };
          return (
            <LinePlate
              id="calibration"
              title="Calibration"
              at={at}
              lines={lines}
              x={{ title: 'Predicted chance', ...axis }}
              y={{ title: 'Share of hits', ...axis }}
              points
            />
          );
        }}
      </WhenReady>
    </section>
  );
});
