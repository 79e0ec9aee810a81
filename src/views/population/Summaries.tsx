import { memo } from 'react';
import { scoredIn } from '../../core/measures/outcomes';
import { percentFormat } from '../../core/numbers';
import { countOutcomes } from '../../core/plan/standing';
import { ruleNames } from '../../core/portfolio/switch';
import { choicesAlongB, curveGrid, plainScores } from '../../engine/papers/zhang/curves';
import { listMeasures } from '../../engine/protocols/protocolOf';
import type { Study } from '../../engine/study';
import { stacked, WinTieLoss, type WinTieLossProps } from '../../figures/population/WinTieLoss';
import { outcomeNames } from '../../reports/plan';
import {
  meansAmong,
  personalizedShares,
  populationRows,
  winsByMeasure,
  type Selection,
} from '../../reports/population';
import { listName, sideNames } from '../../reports/wording';
import { ruleLine } from '../../reports/zhang';
import { fresh, useTask } from '../../state/useTask';
import { useView } from '../../state/view';
import { useAnalysis, useSettledB, useSettledPlan, useSlowTask } from '../shared/analysis';
import { LineFigure } from '../shared/figure/LineFigure';
import { PageFigure } from '../shared/figure/PageFigure';
import { NumbersTable } from '../shared/Table';
import { WhenReady } from '../shared/Waiting';

function Wins({ title, rows, outcomeNames }: { title: string } & Omit<WinTieLossProps, 'frame'>) {
  return (
    <PageFigure
      id="win-tie-loss"
      title="Which list wins"
      heading={<h3>{title}</h3>}
      height={Math.max(12, 3 + 2.2 * rows.length)}
      draw={(frame) => <WinTieLoss frame={frame} rows={rows} outcomeNames={outcomeNames} />}
      data={() => ({
        columns: ['Row', ...stacked.map((outcome) => outcomeNames[outcome])],
        rows: rows.map(({ label, counts }) => [label, ...stacked.map((outcome) => counts[outcome])]),
      })}
    />
  );
}

export const WinsByKind = memo(function WinsByKind({ selection }: { selection: Selection }) {
  const { standing, kinds, selected, outcomeNames } = selection;
  const rows = countOutcomes(standing.outcomes, standing.kind, kinds.length, selected)
    .map((counts, k) => ({ label: kinds[k].name, counts }))
    .filter(({ counts }) => scoredIn(counts));
  return <Wins title="Which list wins, by own items" rows={rows} outcomeNames={outcomeNames} />;
});

const plainOf = (study: Study) => plainScores(study, listMeasures(study));

export const WinsByMeasure = memo(function WinsByMeasure({ selected }: { selected: Uint8Array }) {
  const { study, heldOut } = useAnalysis();
  const names = outcomeNames(sideNames(study)).map((name) => name.replace(/won$/, 'higher'));
  return (
    <WhenReady outcome={fresh(useTask(plainOf, study))}>
      {(plain) => (
        <Wins
          title="Which list scores higher, before reranking"
          rows={winsByMeasure(study, plain, heldOut, selected)}
          outcomeNames={names}
        />
      )}
    </WhenReady>
  );
});

export function RuleChoices({ selected }: { selected: Uint8Array }) {
  const { study, proposedB } = useAnalysis();
  const rule = useView((view) => view.settings.rule);
  const outcome = fresh(useTask(choicesAlongB, study, proposedB));

  const b = useSettledB();
  return (
    <WhenReady outcome={outcome}>
      {(value) => (
        <LineFigure
          id="choices-along-b"
          title="Choices along b"
          height={16}
          at={curveGrid(proposedB)}
          lines={ruleNames.map((name) => ({
            ...ruleLine(name, rule),
            values: personalizedShares(value, name, selected),
          }))}
          x={{ title: 'Risk aversion b', log: true }}
          y={{
            title: `Users given ${listName(sideNames(study), 'personalized')}`,
            domain: [-0.02, 1.02],
            format: percentFormat('.0%'),
          }}
          cursor={b}
        />
      )}
    </WhenReady>
  );
}

/** The selected users' mean scores, as Results works them out. */
export function Means({ selected }: { selected: Uint8Array }) {
  const { study, heldOut } = useAnalysis();
  const { plan, b } = useSettledPlan();
  const outcome = useSlowTask(populationRows, plan, b);
  return (
    <WhenReady outcome={outcome.args?.[0] === study ? outcome : fresh(outcome)} quiet>
      {(rows) => <NumbersTable label="Mean scores" table={meansAmong(study, rows, heldOut, selected)} />}
    </WhenReady>
  );
}
