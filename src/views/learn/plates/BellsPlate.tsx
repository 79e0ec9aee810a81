import { Bells, type Bell } from '../../../figures/learn/Bells';
import { Plate } from '../../shared/Plate';

export function BellsPlate({ bells, flop }: { bells: Bell[]; flop?: number }) {
  return (
    <Plate
      id="ratings"
      title="How likely each rating is"
      draw={(frame) => <Bells frame={frame} bells={bells} flop={flop} />}
      data={() => ({
        columns: ['Name', 'Reward μ', 'Risk σ'],
        rows: bells.map(({ name, mu, sigma }) => [name, mu, sigma]),
      })}
    />
  );
}
