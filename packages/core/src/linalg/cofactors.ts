// The gradient of `det`. It is det(A)·A⁻ᵀ where there is an inverse, and a polynomial in the elements everywhere.
import {
  type AnyArray,
  type Dense,
  type FloatDType,
  floating,
  type HostArray,
  makeDense,
  makeDiagonal,
  makeSparse,
  newStorage,
  type Sparse,
  type Storage,
  sparseFromEntries,
} from "../protocol";
import { elementsIn } from "../standard/elements";
import { transpose } from "../verbs/layout";
import { formOf, fullElements, signOf } from "./forms";
import { factorise, pivotProduct } from "./lu";
import { exponentOf, scaleFor, timesPowerOfTwo, wideProduct } from "./scaling";
import { invertFactored } from "./solve-factored";

const verb = "det";

/** For each element of a vector, `sign` times the product of all the others. */
function productsOfOthers(v: HostArray, sign: number, dtype: FloatDType): Dense {
  const values = new Float64Array(elementsIn(verb, v, v.dtype));
  const products = newStorage(verb, dtype, values.length);
  const zero = values.indexOf(0);
  if (zero >= 0) values[zero] = 1;
  const { mantissa, exponent } = wideProduct(values, values.length, 1, { mantissa: sign, exponent: 0 });
  if (zero >= 0) products[zero] = timesPowerOfTwo(mantissa, exponent);
  else {
    for (let i = 0; i < values.length; i++) {
      const scale = scaleFor(exponentOf(values[i]));
      products[i] = timesPowerOfTwo(mantissa / timesPowerOfTwo(values[i], -scale), exponent - scale);
    }
  }
  return makeDense(dtype, v.shape, products);
}

/** Swaps two runs of `n` elements, `step` apart, and negates one: a change of determinant 1. */
function exchange(data: Storage, first: number, second: number, n: number, step: number): void {
  for (let i = 0; i < n * step; i += step) {
    const held = data[first + i];
    data[first + i] = data[second + i];
    data[second + i] = -held;
  }
}

/** Writes the adjugate of the matrix at `a[at]` over the zeros at `out[at]`. */
function adjugate(out: Storage, a: Storage, at: number, n: number): void {
  const last = n - 1;
  let factors = factorise(a, at, n);
  const dependent = factors.zeroPivot;
  const moves = dependent >= 0 && dependent < last;
  if (moves) {
    // That column is a combination of earlier ones. Once it is last, an earlier 0 means that all minors vanish.
    const moved = new Float64Array(a.subarray(at, at + n * n));
    exchange(moved, dependent, last, n, n);
    factors = factorise(moved, 0, n);
    if (factors.zeroPivot >= 0 && factors.zeroPivot < last) return;
  }
  invertFactored(out, at, factors, pivotProduct(factors));
  if (moves) exchange(out, at + last * n, at + dependent * n, n, 1);
}

/** Whether two rows or two columns are empty, so that every minor has one. */
function lacksTwo({ shape: [n], positions }: Sparse): boolean {
  const distinct = (lines: Float64Array) => new Set(lines).size;
  return (
    positions.length < n - 1 ||
    Math.min(distinct(positions.map((p) => Math.floor(p / n))), distinct(positions.map((p) => p % n))) < n - 1
  );
}

/** The cofactors of a square host matrix, or of each in a stack. Those of a diagonal matrix cost O(n). */
export function cofactors(array: AnyArray): HostArray {
  const { shape } = array;
  const rank = shape.length;
  const n = shape[rank - 1];
  const dtype = floating(array.dtype);
  const x = formOf(verb, array);
  if (x.form === "diagonal") return makeDiagonal(productsOfOthers(x.values, 1, dtype));
  if (x.form === "permuted") {
    const positions = new Float64Array(x.columns).map((column, row) => row * n + column);
    return makeSparse(dtype, shape, positions, productsOfOthers(x.values, signOf(x.columns), dtype).data);
  }
  if (x.form === "deficient" && lacksTwo(x.entries)) return sparseFromEntries(dtype, shape, [], []);
  const data = x.form === "deficient" ? fullElements(verb, x.entries) : x.data;
  const adjugates = newStorage(verb, dtype, data.length);
  for (let at = 0; at < data.length; at += n * n) adjugate(adjugates, data, at, n);
  return transpose(makeDense(dtype, shape, adjugates), [...shape.slice(2).keys(), rank - 1, rank - 2]);
}
