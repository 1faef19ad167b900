// Determinants at the cost of a matrix's structure, in a form that neither overflows nor underflows.
import { type AnyArray, entriesOf, type FillFields, type HostArray, type Storage, sizeOf } from "../protocol";
import { elementsIn } from "../standard/elements";
import { determinant } from "./dense/factors";
import { formOf, signOf } from "./forms";
import { forEachItem } from "./items";
import { ONE, type Wide, wideProduct } from "./scaling";
import type { Solver } from "./solver";
import { withSolvers } from "./solvers";

const times = (x: Wide, y: Wide): Wide =>
  wideProduct([y.mantissa], 1, 1, { mantissa: x.mantissa, exponent: x.exponent + y.exponent });

function power(value: number, count: number): Wide {
  let result = ONE;
  for (let square = wideProduct([value], 1, 1, ONE), rest = count; rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2) result = times(result, square);
    square = times(square, square);
  }
  return result;
}

/** The determinant of a matrix that has these values, and an empty row or column. */
const deficient = (values: Storage): Wide => ({
  mantissa: values.every(Number.isFinite) ? 0 : NaN,
  exponent: 0,
});

function vectorProduct(verb: string, v: HostArray): Wide {
  const n = v.shape[0];
  if (v.kind === "fill" || v.kind === "ones") return power((v as FillFields).value, n);
  const values = v.kind === "dense" ? elementsIn(verb, v, v.dtype) : entriesOf(verb, v).values;
  return values.length < n ? deficient(values) : wideProduct(values, n, 1, ONE);
}

/**
 * Gives the determinant of a square matrix, or of each in a stack, to `deliver`. It is NaN where an element is not
 * finite, whatever the kind. `isWhole` tells whether it was found by dividing whole numbers.
 */
export function forEachDeterminant(
  verb: string,
  array: AnyArray,
  deliver: (value: Wide, item: number, isWhole: () => boolean) => void,
): void {
  const deliverAll = (solvers: readonly Solver[]) =>
    solvers.map((solver, item) => deliver(solver.determinant(), item, solver.isWhole));
  if (withSolvers(verb, array, deliverAll)) return;
  const x = formOf(verb, array);
  const n = array.shape[array.shape.length - 1];
  if ("data" in x) {
    forEachItem(
      verb,
      sizeOf(array.shape, 0, array.shape.length - 2),
      (n * n * n) / 3,
      1,
      [x.data],
      (scratch, [a], item) =>
        deliver(determinant(scratch, a, n), item, () => {
          for (let p = 0; p < n * n; p++) if (!Number.isInteger(a[p])) return false;
          return true;
        }),
    );
    return;
  }
  const { mantissa, exponent } =
    x.form === "deficient" ? deficient(x.entries.values) : vectorProduct(verb, x.values);
  const sign = x.form === "permuted" ? signOf(x.columns) : 1;
  deliver({ mantissa: Number.isFinite(mantissa) ? sign * mantissa : NaN, exponent }, 0, () => false);
}
