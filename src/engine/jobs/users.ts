import { mainstreamOf } from '../../core/data/history';
import type { Slice } from '../../core/data/slice';
import { isScored } from '../../core/measures/measures';
import type { SwitchPortfolios } from '../../core/policies/portfolios';
import { clearestUsers } from '../../core/policies/userCase';
import { demoDataset } from '../../io/demo';
import { demoShop } from '../../io/demoShop';

export const demo = ({ id }: { id: string }) => (id === 'demo-shop' ? demoShop() : demoDataset());

export const mainstream = ({ known }: { known: Slice }) => mainstreamOf(known);

/** Users with a held-out result make better examples, whatever that result is. */
export const examples = ({
  portfolios,
  heldOut,
  b,
  among,
}: {
  portfolios: SwitchPortfolios;
  heldOut: Slice;
  b: number;
  among?: Uint8Array;
}) => clearestUsers(portfolios, b, 5, (user) => isScored(heldOut, user), among);
