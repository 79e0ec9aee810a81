import { Bells, type BellsProps } from '../../../figures/learn/Bells';
import { PageFigure } from '../../shared/figure/PageFigure';

export function BellsFigure(props: BellsProps) {
  const { bells, outcome = 'rating' } = props;
  return (
    <PageFigure
      id="ratings"
      title={`How likely each ${outcome} is`}
      draw={(frame) => <Bells frame={frame} {...props} />}
      data={() => ({
        columns: ['Name', 'Reward μ', 'Risk σ'],
        rows: bells.map(({ name, mu, sigma }) => [name, mu, sigma]),
      })}
    />
  );
}
