import { arrayFrom, type NestedArrays, type NestedNumbers } from "../create/dense";
import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { allocate, copyBlocks } from "../kernels";
import {
  type AnyArray,
  type BasicVerbs,
  bandLength,
  type Call,
  castStorage,
  checkDType,
  checkShape,
  type Diagonal,
  type DTypeOption,
  entriesOf,
  fail,
  type HostArray,
  isFloat,
  isKind,
  linear,
  makeCall,
  makeDense,
  makeDiagonal,
  makeSparse,
  makeSquare,
  type Operand,
  type Placed,
  type Primitive,
  rerun,
  type Scalar,
  type Shape,
  type Square,
  type SquareKind,
  showList,
  strict,
  summable,
  toStandard,
  tracing,
} from "../protocol";
import { elementsIn } from "../standard/elements";
import { steps } from "../standard/positions";
import { isSparse, storedValues } from "../standard/structure";
import { checkInteger } from "./arguments";
import { astype } from "./convert";
import { reshape } from "./layout";
import { pad } from "./rearrange";
import { spread, sum } from "./reduce";
import { stride } from "./stride";
import type { OffsetOption } from "./triangle";

function checkRank(verb: string, x: AnyArray, rank: 1 | 2): void {
  if (x.shape.length !== rank) {
    fail("shape", verb, `expected a ${rank === 1 ? "vector" : "matrix"}, got ${showList(x.shape)}`);
  }
}

type OfOne = Primitive<[AnyArray], []>;

/** Structure is declared, not computed, so families have no say in these verbs. */
function declare<R>(primitive: OfOne, x: AnyArray): R {
  const isPlain = !x.tracer && !x.device && !tracing.takingAll;
  return isPlain
    ? (primitive.host([x], [], makeCall(primitive, [x], [], allocate)) as R)
    : apply(primitive, [x], []);
}

function inDType(verb: string, given: NestedArrays<AnyArray>, { dtype }: DTypeOption = {}): AnyArray {
  const x = arrayFrom(verb, given, dtype);
  return dtype === undefined || x.dtype === checkDType(verb, dtype) ? x : astype(x, dtype);
}

export interface DiagonalConstructor {
  (v: NestedNumbers, options?: DTypeOption): Diagonal;
  <X extends AnyArray>(v: X, options?: DTypeOption): Placed<X, Diagonal>;
  (v: NestedArrays<AnyArray>, options?: DTypeOption): AnyArray;
}

/**
 * The square matrix with a copy of this vector, of any kind, on its diagonal and structural zeros elsewhere.
 * @example
 * toArray(diagonal([1, 2])); // => [[1, 0], [0, 2]]
 */
export const diagonal: DiagonalConstructor = /* @__PURE__ */ strict(
  "diagonal(v, { dtype })",
  (v: NestedArrays<AnyArray>, options?: DTypeOption) =>
    declare<never>(DIAGONAL, inDType("diagonal", v, options)),
);

const DIAGONAL: OfOne = {
  name: "diagonal",
  run: diagonal,
  infer([v]) {
    checkRank("diagonal", v, 1);
    return { shape: checkShape("diagonal", [v.shape[0], v.shape[0]]), dtype: v.dtype };
  },
  host: ([v]) => makeDiagonal(astype(v as HostArray, v.dtype)),
  derivative: /* @__PURE__ */ linear((dy) => diag(dy as AnyArray)),
  batch: "moves",
  moves: true,
};

/** Makes a triangular or symmetric matrix from a copy of half of a square one. */
export interface SquareConstructor<K extends SquareKind> {
  (m: NestedNumbers, options?: DTypeOption): Square<K>;
  <X extends AnyArray>(m: X, options?: DTypeOption): Placed<X, Square<K>>;
  (m: NestedArrays<AnyArray>, options?: DTypeOption): AnyArray;
}

/** In a symmetric matrix, an element above the diagonal is read twice, and one below it never. */
function mirrorBack(dy: Operand, { add, sub, transpose }: BasicVerbs): Operand {
  return upper(sub(add(dy, transpose(dy)), diagonal(diag(dy as AnyArray))) as AnyArray);
}

function squareConstructor<K extends SquareKind>(kind: K): SquareConstructor<K> {
  const run = strict(`${kind}(m, { dtype })`, (m: NestedArrays<AnyArray>, options?: DTypeOption) =>
    declare<never>(primitive, inDType(kind, m, options)),
  );
  const primitive: OfOne = {
    name: kind,
    run,
    infer([{ shape, dtype }]) {
      if (shape.length === 2 && shape[0] === shape[1]) return { shape, dtype };
      return fail("shape", kind, `expected a square matrix, got ${showList(shape)}`);
    },
    host: ([m]) => makeSquare(kind, makeDense(m.dtype, m.shape, elementsIn(kind, m, m.dtype).slice())),
    derivative: linear((dy, step, _, verbs) =>
      kind === "symmetric" ? mirrorBack(dy, verbs) : rerun(step, [dy]),
    ),
    batch: "moves",
    moves: true,
  };
  return run;
}

/**
 * The diagonal and all above it; the rest are structural zeros.
 * @example
 * toArray(upper([[1, 2], [3, 4]])); // => [[1, 2], [0, 4]]
 */
export const upper: SquareConstructor<"upper"> = /* @__PURE__ */ squareConstructor("upper");

/**
 * The diagonal and all below it; the rest are structural zeros.
 * @example
 * toArray(lower(dense([[1, 2], [3, 4]]))); // => [[1, 0], [3, 4]]
 */
export const lower: SquareConstructor<"lower"> = /* @__PURE__ */ squareConstructor("lower");

/**
 * The symmetric matrix that has this one's upper triangle.
 * @example
 * toArray(symmetric([[1, 2], [3, 4]])); // => [[1, 2], [2, 4]]
 */
export const symmetric: SquareConstructor<"symmetric"> = /* @__PURE__ */ squareConstructor("symmetric");

/**
 * A copy of a diagonal of a matrix, by default the main one. For a vector it is the matrix with that diagonal and
 * structural zeros elsewhere, as in NumPy. A positive `offset` lies above the main diagonal.
 * @example
 * toArray(diag(dense([[1, 2], [3, 4]]))); // => [1, 4]
 * toArray(diag(dense([7]), { offset: 1 })); // => [[0, 7], [0, 0]]
 */
export const diag = /* @__PURE__ */ strict(
  "diag(x, { offset })",
  <X extends AnyArray>(given: X, options?: OffsetOption): Placed<X, HostArray> => {
    const x = operand("diag", given);
    const offset = checkInteger("diag", "offset", options?.offset ?? 0);
    if (offset !== 0) return offDiagonal(x, offset) as never;
    return x.shape.length === 1 ? declare(DIAGONAL, x) : apply(DIAG, [x], []);
  },
);

function offDiagonal(x: AnyArray, offset: number): AnyArray {
  if (isKind(x, "transposed")) return offDiagonal(x.parent, -offset);
  const [down, across] = [Math.max(-offset, 0), Math.max(offset, 0)];
  if (x.shape.length === 1)
    return pad(diagonal(x), [
      [down, across],
      [across, down],
    ]);
  checkRank("diag", x, 2);
  const [rows, columns] = x.shape;
  const count = bandLength(x.shape, offset);
  return stride(reshape(x, [rows * columns]), 0, count && down * columns + across, count, columns + 1);
}

/** The matrix of this `shape` with `values` on its diagonal. */
function onDiagonal(values: Operand, shape: Shape, { reshape, scatterAdd }: BasicVerbs): AnyArray {
  const [rows, columns] = shape;
  if (rows === columns) return diagonal(values as AnyArray);
  return reshape(
    scatterAdd(values, steps("diag", Math.min(rows, columns), columns + 1), 0, rows * columns),
    shape,
  );
}

const DIAG: OfOne = {
  name: "diag",
  run: diag,
  infer([x]) {
    checkRank("diag", x, 2);
    return { shape: [Math.min(x.shape[0], x.shape[1])], dtype: x.dtype };
  },
  host: diagStandard,
  derivative: /* @__PURE__ */ linear((dy, { operands: [x] }, _, verbs) => onDiagonal(dy, x.shape, verbs)),
  batch({ operands: [x], size, call }, { reshape, take }) {
    const [, rows, columns] = x.shape;
    return take(reshape(x, [size, rows * columns]), steps("diag", call.shape[0], columns + 1), 1);
  },
  moves: true,
};

function diagStandard([array]: [AnyArray], _: unknown, { verb, dtype, shape }: Call): HostArray {
  const x = toStandard(verb, array);
  if (x.kind === "diagonal") return astype(x.values, dtype);
  if (x.kind === "transposed") return diag(x.parent);
  const step = x.shape[1] + 1;
  if (!isSparse(x)) {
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
export const trace = /* @__PURE__ */ strict(
  "trace(x)",
  <X extends AnyArray>(x: X): Scalar<X> => apply(TRACE, [operand("trace", x)], []),
);

const TRACE: OfOne = {
  name: "trace",
  run: trace,
  infer([x]) {
    checkRank("trace", x, 2);
    return { shape: [], dtype: summable(x.dtype) };
  },
  host: traceStandard,
  derivative: /* @__PURE__ */ linear((dy, { operands: [x] }, _, verbs) =>
    onDiagonal(spread(dy, x, [Math.min(...x.shape)], verbs), x.shape, verbs),
  ),
  batch: "composite",
  composite: ([x]) => sum(diag(x)),
  givesNumber: true,
};

function traceStandard([x]: [AnyArray]): Operand {
  if (!isKind(x, "dense") || !isFloat(x.dtype)) return sum(diag(x));
  const { shape, data } = x;
  let total = 0;
  const step = shape[1] + 1;
  for (let p = 0, end = Math.min(shape[0], shape[1]) * step; p < end; p += step) total += data[p];
  return total;
}
