// Inverses and solutions from factors that are sparse, or that an array keeps. Each gives `undefined` for a matrix that
// is best solved from its elements or its form.
import { type AnyArray, type Dense, entriesOf, type Storage } from "../protocol";
import { resultFor } from "../standard/elements";
import { failSingular } from "./singular";
import { solveStack, type Wanted } from "./solve-full";
import { withSolvers } from "./solvers";
import { solveRectangular } from "./sparse/least-squares";
import { sparseSystem } from "./sparse/solver";

/** A tall or wide matrix of up to this many elements is solved as a dense one, which copes with a worse condition. */
const MAX_DENSE_RECTANGLE = 2 ** 22;

function itemOf(data: Storage, item: number, count: number): Storage {
  return data.subarray((item * data.length) / count, ((item + 1) * data.length) / count);
}

export function invertBySolvers(a: AnyArray, call: Wanted): Dense | undefined {
  return withSolvers(call.verb, a, (solvers) => {
    const n = a.shape[a.shape.length - 1];
    const result = resultFor(call);
    for (const [item, solver] of solvers.entries()) {
      const out = itemOf(result.data, item, solvers.length).fill(0);
      for (let i = 0; i < n; i++) out[i * (n + 1)] = 1;
      if (!solver.solve(out, out.slice(), n, false)) failSingular(call.verb, a.shape, item);
    }
    return result;
  });
}

export function solveBySolvers(a: AnyArray, b: AnyArray, call: Wanted): Dense | undefined {
  const { verb } = call;
  const m = a.shape[a.shape.length - 2];
  const n = a.shape[a.shape.length - 1];
  if (m !== n) {
    const system = a.shape.length === 2 && m * n > MAX_DENSE_RECTANGLE && sparseSystem(verb, a);
    if (!system) return undefined;
    return solveStack(a, b, call, (sides, solutions, width) => {
      if (!solveRectangular(verb, solutions, entriesOf(verb, system), sides, width))
        failSingular(verb, a.shape);
    });
  }
  return withSolvers(verb, a, (solvers) =>
    solveStack(a, b, call, (sides, solutions, width, count) => {
      for (const [item, solver] of solvers.entries()) {
        if (!solver.solve(itemOf(solutions, item, count), itemOf(sides, item, count), width, false))
          failSingular(verb, a.shape, item);
      }
    }),
  );
}
