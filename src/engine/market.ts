import { solveMarket } from '../core/market/solveMarket';
import { defineJob } from './runtime/task';

export const solvedMarket = defineJob('solveMarket', solveMarket);
