// Banded and sparse linear systems, in float64. On a grid, building the matrix is part of each call.
import { add, banded, kron, solve, tridiagonal } from "@structured-arrays/core";
import { eye } from "@structured-arrays/fill";
import { random } from "./random";
import { toArrays } from "./tensor";
import { count, cycle, ours, type Sizes, several, type Workload, workload } from "./workload";

function threeBands(n: number): Workload {
  return workload({
    name: "solve-tridiagonal",
    title: `Tridiagonal, ${count(n)} rows`,
    target: 1.4,
    tolerance: 1e-8,
    input: () => {
      const { float64 } = random();
      return {
        below: float64([n - 1]),
        main: float64([n], 0.5, 3),
        above: float64([n - 1]),
        b: float64([n]),
      };
    },
    ours(input) {
      const { below, main, above, b } = toArrays(input);
      return ours(() => solve(tridiagonal(below, main, above), b));
    },
    rivals: { SciPy: "tridiagonal" },
  });
}

/** The second difference along one axis, with a first difference for the flow. */
const difference = (points: number, flow: number) =>
  banded([-1 - flow, 2, flow - 1], [-1, 0, 1], [points, points]);

/**
 * This library keeps the ordering of the latest pattern, and SciPy does not. So the fair row goes through grids of
 * nearly equal area, each with its own pattern, and a second row repeats one grid, as Newton's method would.
 */
function grid(name: string, title: string, n: number, flow: number[], target: number): Workload[] {
  const over = (patterns: number) =>
    workload({
      name,
      title: `${title}, ${n}×${n} grid, new pattern`,
      tolerance: 1e-8,
      input: () => {
        const { float64 } = random();
        const grids = several(patterns, (i) => ({
          height: n - i,
          width: n + i,
          b: float64([n * n - i * i]),
        }));
        return { grids, flow };
      },
      ours({ grids }) {
        const nextGrid = cycle(toArrays(grids));
        return ours(() => {
          const { height, width, b } = nextGrid();
          const alongRows = kron(eye(height), difference(width, flow[0]));
          const alongColumns = kron(difference(height, flow[1]), eye(width));
          return solve(add(alongRows, alongColumns), b);
        });
      },
      rivals: { SciPy: "grid" },
    });
  return [
    { ...over(4), target },
    { ...over(1), name: `${name}-repeated`, title: "The same, repeated pattern" },
  ];
}

export function equations(size: Sizes): Workload[] {
  const n = size(300, 251);
  return [
    threeBands(size(1_000_000, 830_003)),
    ...grid("solve-poisson", "Poisson", n, [0, 0], 2.5),
    ...grid("solve-convection", "Convection", n, [0.4, 0.2], 2),
  ];
}
