// The layout of gl-matrix, three.js and WGSL.
import {
  type AnyArray,
  cast,
  checkShape,
  checkValue,
  checkWrite,
  type DType,
  type DTypeOption,
  dtypeOfStorage,
  fail,
  makeDense,
  newStorage,
  overlaps,
  type Shape,
  type Storage,
  type StorageOf,
  showList,
  strict,
} from "@structured-arrays/core/protocol";
import { allocate } from "./array";
import { chooseDType, lengthOf, sarray, svector } from "./construct";
import { checkOperand, itemShapeOf } from "./operand";
import type { Items, SArray } from "./types";

export interface ColumnMajorOptions<D extends DType = DType> {
  /** Whether a column of three takes four places, the last of them 0, as in WGSL. */
  readonly pad?: boolean;
  /** By default, that of the array. */
  readonly dtype?: D;
  /** A typed array of the result's length, to fill and return. Its type decides the dtype. */
  readonly out?: StorageOf[D];
}

/** A vector counts as one column. */
function columnsIn(verb: string, shape: Shape): number {
  if (shape.length === 1 || shape.length === 2) return shape[1] ?? 1;
  return fail("shape", verb, `expected a vector or a matrix, got ${showList(shape)}`);
}

function uncheckedToColumnMajor<D extends DType = DType>(
  a: Items,
  options?: ColumnMajorOptions<D>,
): StorageOf[D];
function uncheckedToColumnMajor(a: Items, options?: ColumnMajorOptions): Storage {
  const verb = "toColumnMajor";
  const x = checkOperand(verb, a);
  const shape = itemShapeOf(x);
  const columns = columnsIn(verb, shape);
  const rows = shape[0];
  const padded = options?.pad && rows === 3;
  const length = padded ? (x.data.length / 3) * 4 : x.data.length;
  const out =
    options?.out ??
    newStorage(verb, options?.dtype === undefined ? x.dtype : chooseDType(verb, options), length);
  const dtype = dtypeOfStorage(out);
  if (!dtype || dtype !== (options?.dtype ?? dtype))
    fail("dtype", verb, "out must be a typed array of the dtype");
  if (out.length !== length) fail("shape", verb, `out has ${out.length} elements, not ${length}`);
  if (options?.out) checkWrite(verb, makeDense(dtype, [length], out));
  const source = x.kind === "dense" && overlaps(x.data, out) ? x.data.slice() : x.data;
  const truths = dtype === "bool";
  for (let start = 0, to = 0; to < length; start += rows * columns) {
    for (let j = 0; j < columns; j++) {
      for (let i = 0, from = start + j; i < rows; i++, from += columns) {
        out[to++] = truths ? cast(source[from], dtype) : source[from];
      }
      if (padded) out[to++] = 0;
    }
  }
  return out;
}

/**
 * The elements column after column, in a typed array; for a batch, item after item.
 * @example
 * toColumnMajor(smatrix([[1, 2], [3, 4]])); // => [1, 3, 2, 4]
 * toColumnMajor(identity(3), { pad: true, dtype: "float32" }).length; // => 12
 */
export const toColumnMajor = /* @__PURE__ */ strict(
  "toColumnMajor(a, { pad, dtype, out })",
  uncheckedToColumnMajor,
);

function uncheckedFromColumnMajor<const S extends Shape>(
  data: ArrayLike<number> | AnyArray,
  shape: S,
  options?: DTypeOption,
): SArray<[...S]>;
function uncheckedFromColumnMajor(
  values: ArrayLike<number> | AnyArray,
  given: Shape,
  options?: DTypeOption,
): SArray {
  const verb = "fromColumnMajor";
  const shape = checkShape(verb, given);
  const columns = columnsIn(verb, shape);
  const rows = shape[0];
  const vector = (values as AnyArray)?.kind ? (svector(values, options) as AnyArray) : undefined;
  const data = (vector && !vector.tracer ? (vector as SArray).data : values) as ArrayLike<number>;
  const length = vector?.shape[0] ?? lengthOf(verb, data);
  const stride = rows === 3 && length === 4 * columns ? 4 : rows;
  if (length !== stride * columns) fail("shape", verb, `${length} values do not fill ${showList(shape)}`);
  const source = (p: number) => (p % columns) * stride + ((p / columns) | 0);
  if (vector?.tracer) {
    const positions = Array.from({ length: rows * columns }, (_, p) => source(p));
    return sarray(vector.tracer.verbs.take(vector, positions, 0), shape);
  }
  const out = allocate(verb, chooseDType(verb, options, values), shape);
  for (let p = 0; p < out.data.length; p++) out.data[p] = checkValue(verb, data[source(p)], out.dtype);
  return out;
}

/**
 * A static vector or matrix from its elements column after column. Columns of three may be padded to four.
 * The dtype is that of a typed array, and otherwise `float64`.
 * @example
 * toArray(fromColumnMajor([1, 3, 2, 4], [2, 2])); // => [[1, 2], [3, 4]]
 */
export const fromColumnMajor = /* @__PURE__ */ strict(
  "fromColumnMajor(data, shape, { dtype })",
  uncheckedFromColumnMajor,
);
