import { belief } from './belief';
import { frontier, rankings, tangency } from './choosing';
import { capitalMarketLine, diversification } from './finance';
import { dominance, mixing, rewardAndRisk } from './mixing';
import { switching } from './switching';

export const lessons = [
  rewardAndRisk,
  mixing,
  dominance,
  frontier,
  tangency,
  rankings,
  belief,
  switching,
  diversification,
  capitalMarketLine,
];
