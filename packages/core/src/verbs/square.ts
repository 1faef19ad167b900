import { arrayFrom, type NestedNumbers } from "../create/dense";
import { dispatch, dispatchScalar } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { allocate, copyBlocks } from "../kernels";
import {
  type AnyArray,
  type Call,
  castStorage,
  checkDType,
  checkShape,
  type Diagonal,
  type DTypeOption,
  dtypeIn,
  entriesOf,
  fail,
  type HostArray,
  isFloat,
  isKind,
  makeDense,
  makeDiagonal,
  makeSparse,
  makeSquare,
  type Operand,
  type Placed,
  type Scalar,
  type Square,
  type SquareKind,
  showList,
  summable,
  toStandard,
} from "../protocol";
import { elementsIn } from "../standard/elements";
import { isThin, storedValues } from "../standard/structure";
import { astype } from "./convert";
import { sum } from "./reduce";

function checkRank(verb: string, x: AnyArray, rank: 1 | 2): void {
  if (x.shape.length !== rank) {
    fail("shape", verb, `expected a ${rank === 1 ? "vector" : "matrix"}, got ${showList(x.shape)}`);
  }
}

/** Structure is declared, not computed, so only a tape or a device has a say in these four verbs. */
function declare(
  verb: SquareKind | "diagonal",
  run: (x: AnyArray) => Operand,
  x: AnyArray,
  make: () => HostArray,
) {
  if (!x.tracer && !x.device) return make();
  const shape = [x.shape[0], x.shape[0]];
  return dispatch({ verb, run, args: [x], operands: [x], shape, dtype: x.dtype, fallback: make });
}

function inDType(verb: string, given: AnyArray | NestedNumbers, options: DTypeOption): AnyArray {
  const dtype = dtypeIn(options);
  const x = arrayFrom(verb, given, dtype);
  return dtype === undefined || x.dtype === checkDType(verb, dtype) ? x : astype(x, dtype);
}

/**
 * The square matrix with a copy of this vector, of any kind, on its diagonal and structural zeros elsewhere.
 * @example
 * toArray(diagonal([1, 2])); // => [[1, 0], [0, 2]]
 */
export function diagonal(v: NestedNumbers, options?: DTypeOption): Diagonal;
export function diagonal<X extends AnyArray>(v: X, options?: DTypeOption): Placed<X, Diagonal>;
export function diagonal(given: AnyArray | NestedNumbers, options: DTypeOption = {}): Operand {
  const v = inDType("diagonal", given, options);
  checkRank("diagonal", v, 1);
  checkShape("diagonal", [v.shape[0], v.shape[0]]);
  return declare("diagonal", diagonal, v, () => makeDiagonal(astype(v as HostArray, v.dtype)));
}

/** Makes a triangular or symmetric matrix from a copy of half of a square one. */
export interface SquareConstructor<K extends SquareKind> {
  (m: NestedNumbers, options?: DTypeOption): Square<K>;
  <X extends AnyArray>(m: X, options?: DTypeOption): Placed<X, Square<K>>;
}

function squareConstructor<K extends SquareKind>(kind: K): SquareConstructor<K> {
  const run = (given: AnyArray | NestedNumbers, options: DTypeOption = {}): Operand => {
    const m = inDType(kind, given, options);
    const { dtype, shape } = m;
    if (shape.length !== 2 || shape[0] !== shape[1]) {
      fail("shape", kind, `expected a square matrix, got ${showList(shape)}`);
    }
    return declare(kind, run, m, () =>
      makeSquare(kind, makeDense(dtype, shape, elementsIn(kind, m, dtype).slice())),
    );
  };
  return run as SquareConstructor<K>;
}

/**
 * The diagonal and all above it; the rest are structural zeros.
 * @example
 * toArray(upper([[1, 2], [3, 4]])); // => [[1, 2], [0, 4]]
 */
export const upper: SquareConstructor<"upper"> = /* @__PURE__ */ squareConstructor("upper");

/** The diagonal and all below it; the rest are structural zeros. */
export const lower: SquareConstructor<"lower"> = /* @__PURE__ */ squareConstructor("lower");

/**
 * The symmetric matrix that has this one's upper triangle.
 * @example
 * toArray(symmetric([[1, 2], [3, 4]])); // => [[1, 2], [2, 4]]
 */
export const symmetric: SquareConstructor<"symmetric"> = /* @__PURE__ */ squareConstructor("symmetric");

/**
 * A copy of a matrix's main diagonal. For a vector it is `diagonal`, as in NumPy.
 * @example
 * toArray(diag(dense([[1, 2], [3, 4]]))); // => [1, 4]
 */
export function diag<X extends AnyArray>(x: X): Placed<X, HostArray>;
export function diag(given: AnyArray): Operand {
  const verb = "diag";
  const x = operand(verb, given);
  if (x.shape.length === 1) return diagonal(x);
  checkRank(verb, x, 2);
  const shape = [Math.min(x.shape[0], x.shape[1])];
  return dispatch({
    verb,
    run: diag,
    args: [x],
    operands: [x],
    shape,
    dtype: x.dtype,
    fallback: diagStandard,
  });
}

function diagStandard([array]: [AnyArray], { verb, dtype, shape }: Call<"diag">): HostArray {
  const x = toStandard(verb, array);
  if (x.kind === "diagonal") return astype(x.values, dtype);
  if (x.kind === "transposed") return diag(x.parent);
  const step = x.shape[1] + 1;
  if (!isThin(x)) {
    const data = allocate(verb, dtype, shape[0]);
    copyBlocks(data, 0, 1, elementsIn(verb, storedValues(x), dtype), 0, step, shape[0], 1);
    return makeDense(dtype, shape, data);
  }
  const entries = entriesOf(verb, x);
  const positions: number[] = [];
  const values: number[] = [];
  for (let i = 0; i < entries.positions.length; i++) {
    const index = Math.floor(entries.positions[i] / step);
    if (index * step !== entries.positions[i] || index >= shape[0]) continue;
    positions.push(index);
    values.push(entries.values[i]);
  }
  return makeSparse(dtype, shape, new Float64Array(positions), castStorage(verb, values, dtype));
}

/**
 * The sum of a matrix's main diagonal. Its gradient is diagonal.
 * @example
 * trace(dense([[1, 2], [3, 4]])); // => 5
 */
export function trace<X extends AnyArray>(x: X): Scalar<X>;
export function trace(given: AnyArray): Operand {
  const verb = "trace";
  const x = operand(verb, given);
  checkRank(verb, x, 2);
  const dtype = summable(x.dtype);
  return dispatchScalar({
    verb,
    run: trace,
    args: [x],
    operands: [x],
    shape: [],
    dtype,
    fallback: traceStandard,
  });
}

function traceStandard([x]: [AnyArray]): Operand {
  if (!isKind(x, "dense") || !isFloat(x.dtype)) return sum(diag(x));
  const { shape, data } = x;
  let total = 0;
  const step = shape[1] + 1;
  for (let p = 0, end = Math.min(shape[0], shape[1]) * step; p < end; p += step) total += data[p];
  return total;
}
