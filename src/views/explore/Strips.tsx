import { useMemo, type PointerEvent } from 'react';
import { swapsOf } from '../../core/portfolio/path';
import { ruleNames } from '../../core/portfolio/switch';
import { AlongB, choicesAlong, heightAlongB, layOutAlongB } from '../../figures/AlongB';
import type { Frame } from '../../figures/parts/look';
import type { PlottedList } from '../../figures/plane/RiskPlot';
import { comparesRules } from '../../reports/verdict';
import { useView } from '../../state/view';
import { pointerPlace } from '../shared/PlaneSurface';
import { PageFigure } from '../shared/PageFigure';
import { useRiskAversion, useAnalysis } from '../shared/analysis';

interface StripsProps {
  lists: PlottedList[];
  lit: string | undefined;
  onLight: (key: string | undefined) => void;
}

/** The strips along b. A click or a drag sets b. */
export function Strips({ lists, lit, onLight }: StripsProps) {
  const { b, range, dragTo } = useRiskAversion();
  const rule = useView((view) => view.settings.rule);
  const compared = comparesRules(useAnalysis().study);
  const rules = useMemo(() => (compared ? ruleNames : [rule]), [compared, rule]);
  const draw = (frame: Frame, key?: string) => (
    <AlongB frame={frame} lists={lists} domain={range} b={b} rules={rules} rule={rule} lit={key} />
  );

  function live(frame: Frame) {
    const { x, box } = layOutAlongB(frame, range);
    function follow(event: PointerEvent) {
      const { currentTarget, pointerId, type, button, target } = event;
      const at = pointerPlace(event, currentTarget).x;
      if (type === 'pointerdown' && !button && at >= box.left) currentTarget.setPointerCapture(pointerId);
      if (currentTarget.hasPointerCapture(pointerId)) dragTo(x.invert(at));
      else onLight((target as Element).closest('[data-item]')?.getAttribute('data-item') ?? undefined);
    }
    return (
      <div
        className="strips"
        onPointerDown={follow}
        onPointerMove={follow}
        onPointerLeave={() => onLight(undefined)}
      >
        {draw(frame, lit)}
      </div>
    );
  }

  function data() {
    const swaps = lists.flatMap(({ name, path, items }) =>
      swapsOf(path).map((swap) => [
        name,
        `${swap.items.map((k) => items[k].title).join(' and ')} trade places`,
        swap.b,
      ]),
    );
    const paths = lists.map(({ path }) => path);
    const choices = rules.flatMap((name) =>
      choicesAlong(name, paths, range).map(({ from, side }) => [name, `Chooses ${side}`, from]),
    );
    return { columns: ['List or rule', 'Event', 'From b'], rows: [...swaps, ...choices] };
  }

  return (
    <PageFigure
      id="along-b"
      title="Rankings and choices along b"
      height={heightAlongB(lists, rules)}
      draw={(frame) => draw(frame)}
      live={live}
      data={data}
    />
  );
}
