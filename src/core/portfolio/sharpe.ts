import { risk, type Moments } from './moments';
import { frontierPoint, type Path } from './path';

/** Reward above the risk-free rate for each unit of risk (Sharpe 1966). */
export const sharpeRatio = (moments: Moments, riskFree: number): number =>
  (moments.mean - riskFree) / risk(moments);

/** A portfolio without risk has no such ratio. */
export const sharpeIfRisky = (moments: Moments, riskFree: number): number | undefined =>
  moments.variance > 1e-12 ? sharpeRatio(moments, riskFree) : undefined;

/**
 * The risk tolerance of the portfolio of largest Sharpe ratio. Within a segment the ratio peaks at
 * t = variance / (mean − rate). There is none if no line from the rate touches the efficient branch, or if
 * a riskless mix beats the rate, which makes the ratio endless.
 */
export function maximumSharpe(path: Path, riskFree: number): number | undefined {
  let best: { tolerance: number; ratio: number } | undefined;
  for (const [index, { start, mean, variance }] of path.segments.entries()) {
    if (mean <= riskFree) continue;
    const end = path.segments[index + 1]?.start ?? Infinity;
    const tolerance = Math.max(start, Math.min(end, variance / (mean - riskFree)));
    const ratio = sharpeRatio(frontierPoint(path, tolerance), riskFree);
    if (!best || ratio > best.ratio) best = { tolerance, ratio };
  }
  return best && best.ratio < 1e6 ? best.tolerance : undefined;
}

/** The share y that maximises μ − bσ² when the rest earns the risk-free rate (Tobin 1958). Above 1, it borrows. */
export const riskyShare = ({ mean, variance }: Moments, riskFree: number, b: number): number =>
  (mean - riskFree) / (2 * b * variance);
