// Finds the solvers of an array: those that it keeps, or new ones if it is sparse.
import { identical } from "../kernels";
import { type AnyArray, isKind, type Storage, sizeOf } from "../protocol";
import { elementsIn } from "../standard/elements";
import { copy } from "./dense/elements";
import { determinant, type Factors, factorise, pivotProduct } from "./dense/factors";
import { solveFactored } from "./dense/systems";
import { forEachItem } from "./items";
import { kept } from "./kept";
import { ONE } from "./scaling";
import { once, type Solver } from "./solver";
import { withBriefFactors } from "./sparse/chunks";
import { sparseSolvers, sparseSystem } from "./sparse/solver";

function denseSolver(verb: string, data: Storage, n: number, dtype: string): Solver {
  const factors = once(() => {
    let own: Factors | undefined;
    forEachItem(verb, 1, n ** 3 / 3, 1, [data], (scratch, [a]) => {
      const made = factorise(scratch, a, n, dtype);
      if (!made) return;
      const [lu, order, rows, columns] = [made.lu, made.order, made.rows, made.columns].map((part, i) => {
        const length = i === 0 ? n * n : n;
        return copy(new Float64Array(length), part, length);
      });
      own = { ...made, lu, order, rows, columns };
    });
    return own;
  });
  return {
    solve(out, b, k, transposed) {
      const regular = factors();
      if (!regular) return false;
      forEachItem(verb, 1, n * n * k, 1, [b, out], (scratch, [given, x]) =>
        solveFactored(scratch, x, regular, given, k, transposed),
      );
      return true;
    },
    isWhole: () => data.every(Number.isInteger),
    determinant() {
      const regular = factors();
      if (regular && !regular.triangle) return pivotProduct(regular);
      let value = ONE;
      forEachItem(verb, 1, n ** 3 / 3, 1, [data], (scratch, [a]) => {
        value = determinant(scratch, a, n);
      });
      return value;
    },
  };
}

const transposedSolver = (solver: Solver): Solver => ({
  solve: (out, b, k, transposed) => solver.solve(out, b, k, !transposed),
  determinant: solver.determinant,
  isWhole: solver.isWhole,
});

/** The values that the factors of `x` depend on. */
function valuesOf(verb: string, x: AnyArray): Storage {
  if (isKind(x, "transposed")) return valuesOf(verb, x.parent);
  return sparseSystem(verb, x)?.values ?? elementsIn(verb, x, x.dtype);
}

/** Solvers that work on a copy of the values. */
function newSolvers(verb: string, x: AnyArray, snapshot: Storage): Solver[] {
  if (isKind(x, "transposed")) return newSolvers(verb, x.parent, snapshot).map(transposedSolver);
  const system = sparseSystem(verb, x);
  if (system) return sparseSolvers(verb, { ...system, values: snapshot });
  const n = x.shape[x.shape.length - 1];
  return Array.from({ length: sizeOf(x.shape.slice(0, -2)) }, (_, item) =>
    denseSolver(verb, snapshot.subarray(item * n * n, (item + 1) * n * n), n, x.dtype),
  );
}

/** Has a square matrix, or a stack of them, keep its factors from now on: the `given` ones, or those that it will need. */
export function attachSolvers(x: AnyArray, given?: readonly Solver[]): void {
  const verb = "factorize";
  let snapshot = valuesOf(verb, x).slice();
  let current = given ?? newSolvers(verb, x, snapshot);
  const solvers = () => {
    const values = valuesOf(verb, x);
    if (!identical(values, snapshot)) {
      snapshot = values.slice();
      current = newSolvers(verb, x, snapshot);
    }
    return current;
  };
  const share = (other: AnyArray, isTransposed: boolean) => {
    if (!kept.has(other)) attachSolvers(other, isTransposed ? solvers().map(transposedSolver) : solvers());
  };
  kept.set(x, { solvers, share });
}

/**
 * Calls `f` with the solvers of a square matrix or a stack, which last until it returns. It gives `undefined` instead if
 * `x` is best solved from its elements or its form.
 */
export function withSolvers<T>(
  verb: string,
  x: AnyArray,
  f: (solvers: readonly Solver[]) => T,
): T | undefined {
  const viewed = isKind(x, "transposed") ? kept.get(x.parent) : undefined;
  const own = kept.get(x)?.solvers() ?? viewed?.solvers().map(transposedSolver);
  if (own) return f(own);
  const system = x.kind === "dense" ? undefined : sparseSystem(verb, x);
  return system && withBriefFactors(() => f(sparseSolvers(verb, system)));
}
