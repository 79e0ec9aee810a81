import { mean } from 'd3';

interface Vertex {
  point: number[];
  value: number;
}

/**
 * The lowest point that the simplex method of Nelder and Mead (1965) finds in about `evaluations` calls, from a
 * simplex with sides of 1 at `start`. Of equal points the earliest wins.
 */
export function nelderMead(
  cost: (point: number[]) => number,
  start: number[],
  evaluations: number,
): number[] {
  let calls = 0;
  const at = (point: number[]): Vertex => {
    calls++;
    return { point, value: cost(point) };
  };
  const between = (from: number[], to: number[], share: number) =>
    at(from.map((value, k) => value + share * (to[k] - value)));

  let simplex = [start, ...start.map((value, k) => start.with(k, value + 1))].map(at);
  for (;;) {
    simplex.sort((a, b) => a.value - b.value);
    const [best, worst] = [simplex[0], simplex.at(-1)!];
    if (calls >= evaluations) return best.point;
    const rest = simplex.slice(0, -1);
    const centre = start.map((_, k) => mean(rest, ({ point }) => point[k])!);
    const reflected = between(centre, worst.point, -1);
    if (reflected.value < best.value) {
      const expanded = between(centre, worst.point, -2);
      simplex = [...rest, expanded.value < reflected.value ? expanded : reflected];
    } else if (reflected.value < rest.at(-1)!.value) {
      simplex = [...rest, reflected];
    } else {
      const nearer = reflected.value < worst.value ? reflected : worst;
      const contracted = between(centre, nearer.point, 0.5);
      simplex =
        contracted.value < nearer.value
          ? [...rest, contracted]
          : [best, ...simplex.slice(1).map(({ point }) => between(best.point, point, 0.5))];
    }
  }
}
