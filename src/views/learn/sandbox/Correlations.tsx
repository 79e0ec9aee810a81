import { format, range } from 'd3';
import { memo, useMemo, useRef, useState, type PointerEvent } from 'react';
import { worstConflict } from '../../../core/portfolio/nearest';
import { CorrelationGrid, layOutCorrelationGrid } from '../../../figures/learn/CorrelationGrid';
import type { Frame } from '../../../figures/parts/look';
import { SelectField } from '../../shared/controls/fields';
import { PageFigure } from '../../shared/figure/PageFigure';
import { pointerPlace } from '../../shared/figure/PlaneSurface';
import { Slider } from '../controls';
import { clamp, limits, tidy, typedCorrelation, withRho } from '../scene';
import css from './sandbox.module.css';
import { editSandbox, sandbox } from './state';

const write = format('.2~f');

function explain(names: string[], rho: number[][]): string {
  const conflict = worstConflict(rho);
  if (!conflict) return 'Any three fit, but together they would give some mix a variance below 0.';
  const { pivot, pair, allowed } = conflict;
  const [i, j] = pair;
  return `${names[pivot]} has ${write(rho[pivot][i])} with ${names[i]} and ${write(rho[pivot][j])} with ${names[j]}. So those two must have from ${write(allowed[0])} to ${write(allowed[1])} with each other, not ${write(rho[i][j])}.`;
}

const setRho = (i: number, j: number, value: number) =>
  editSandbox(withRho(sandbox.get().scene, i, j, value));

interface CorrelationsProps {
  names: string[];
  rho: number[][];
  /** Given if `rho` is impossible. */
  nearest?: number[][];
}

/** A grid to drag on, with a menu and a slider that do the same by keyboard. */
export const Correlations = memo(function Correlations({ names, rho, nearest }: CorrelationsProps) {
  const correlation = useMemo(() => typedCorrelation(rho), [rho]);
  const [picked, setPicked] = useState([1, 0]);
  const [i, j] = picked[0] < names.length ? picked : [1, 0];
  const drag = useRef<{ x: number; y: number; rho: number }>(undefined);

  function live(frame: Frame) {
    function press(event: PointerEvent) {
      const chart = layOutCorrelationGrid(frame, names);
      const at = pointerPlace(event, event.currentTarget);
      const [row, column] = [chart.y.invert(at.y), chart.x.invert(at.x)].map(Math.floor);
      if (rho[row]?.[column] === undefined || event.button) return;
      setPicked([row, column]);
      drag.current = { ...at, rho: rho[row][column] };
      event.currentTarget.setPointerCapture(event.pointerId);
    }
    function move(event: PointerEvent) {
      if (!drag.current) return;
      const { x, y } = pointerPlace(event, event.currentTarget);
      const moved = x - drag.current.x + drag.current.y - y;
      if (moved) setRho(i, j, clamp(tidy(drag.current.rho + moved / 100, 2), limits.rho));
    }
    return (
      <div
        className="scrubbed"
        onPointerDown={press}
        onPointerMove={move}
        onLostPointerCapture={() => (drag.current = undefined)}
      >
        <CorrelationGrid frame={frame} names={names} correlation={correlation} chosen={[i, j]} />
      </div>
    );
  }

  return (
    <section className="stack" aria-label="Correlations">
      <PageFigure
        id="correlations"
        title="Correlations"
        heading={
          <h3>
            Correlations <span className="aside">drag a cell left or right</span>
          </h3>
        }
        height={4.5 + 1.75 * names.length}
        draw={(frame) => <CorrelationGrid frame={frame} names={names} correlation={correlation} />}
        live={live}
        data={() => ({ columns: ['Item', ...names], rows: correlation.map((row, k) => [names[k], ...row]) })}
      />
      <div className={css.pair}>
        <SelectField
          label="Pair"
          value={`${i} ${j}`}
          options={range(names.length).flatMap((row) =>
            range(row).map((column) => [`${row} ${column}`, `${names[column]}, ${names[row]}`] as const),
          )}
          onChange={(pair) => setPicked(pair.split(' ').map(Number))}
        />
        <Slider label="ρ" value={rho[i][j]} range={limits.rho} onChange={(value) => setRho(i, j, value)} />
      </div>
      {nearest && (
        <div className="well stack" role="status">
          <p>
            <b className="problem">These correlations are impossible.</b> {explain(names, correlation)}
          </p>
          <button
            type="button"
            onClick={() => editSandbox({ rho: nearest.map((row, k) => row.slice(0, k)) })}
          >
            Use the nearest possible ones
          </button>
        </div>
      )}
    </section>
  );
});
