import { swapsOf } from '../../../core/portfolio/path';
import { ruleNames } from '../../../core/portfolio/switch';
import { AlongB, heightAlongB, layOutAlongB } from '../../../figures/AlongB';
import { choicesAlong } from '../../../figures/alongBPaths';
import type { Frame } from '../../../figures/parts/look';
import type { PlottedList } from '../../../figures/plane/lists';
import { useView } from '../../../state/view';
import { usePlan } from '../../shared/analysis';
import { PageFigure } from '../../shared/figure/PageFigure';
import { AlongSlider } from '../AlongSlider';

interface StripsProps {
  lists: PlottedList[];
  lit: string | undefined;
  onLight: (key: string | undefined) => void;
}

/** The strips along b. A click or a drag sets b. */
export function Strips({ lists, lit, onLight }: StripsProps) {
  const { b, range, dragTo } = usePlan();
  const rule = useView((view) => view.settings.rule);

  const draw = (frame: Frame, key?: string) => (
    <AlongB frame={frame} lists={lists} domain={range} b={b} rule={rule} lit={key} />
  );

  const live = (frame: Frame) => (
    <AlongSlider chart={layOutAlongB(frame, lists, range)} onB={dragTo} onLight={onLight}>
      {draw(frame, lit)}
    </AlongSlider>
  );

  function data() {
    const swaps = lists.flatMap(({ name, path, items }) =>
      swapsOf(path).map((swap) => [
        name,
        `${swap.items.map((k) => items[k].title).join(' and ')} trade places`,
        swap.b,
      ]),
    );
    const paths = lists.map(({ path }) => path);
    const choices = ruleNames.flatMap((name) =>
      choicesAlong(name, paths, range).map(({ from, side }) => [name, `Chooses ${side}`, from]),
    );
    return { columns: ['List or rule', 'Event', 'From b'], rows: [...swaps, ...choices] };
  }

  return (
    <PageFigure
      id="along-b"
      title="Rankings and choices along b"
      height={heightAlongB(lists)}
      draw={(frame) => draw(frame)}
      live={live}
      data={data}
    />
  );
}
