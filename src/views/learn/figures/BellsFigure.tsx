import { Bells, type BellsProps } from '../../../figures/learn/Bells';
import { Plate } from '../../shared/Plate';

export function BellsFigure(props: BellsProps) {
  const { bells, outcome = 'rating' } = props;
  return (
    <Plate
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
