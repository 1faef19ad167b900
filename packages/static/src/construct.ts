import {
  type AnyArray,
  checkDType,
  checkShape,
  checkValue,
  collectParts,
  type DType,
  type DTypeOption,
  dtypeOfStorage,
  fail,
  fromParts,
  type Operand,
  type Shape,
  showList,
  sizeOf,
  strict,
} from "@structured-arrays/core/protocol";
import { allocate, fromElementsOf, fromValues, StaticArray } from "./array";
import { newData, writeIdentity } from "./data";
import type { SArray, SMatrix, SVector } from "./types";

/** A list may hold arrays with no axes for numbers, and a vector may stand for a list. Either may be traced. */
type List = ArrayLike<Operand> | ArrayLike<boolean>;
type Values = List | AnyArray;
type Length<V> = V extends List ? V["length"] : V extends AnyArray ? V["shape"][0] : never;
type Width<Rows extends readonly Values[]> = Rows extends readonly [] ? 0 : Length<Rows[0]>;

/** The dtype asked for, or else that of an array or a typed array of numbers, or else float64. */
export function chooseDType(verb: string, options: DTypeOption | undefined, values?: unknown): DType {
  const asked = options?.dtype;
  if (asked !== undefined) return checkDType(verb, asked);
  const stored = Array.isArray(values) ? undefined : ((values as AnyArray)?.dtype ?? dtypeOfStorage(values));
  return stored && stored !== "bool" ? stored : "float64";
}

export function lengthOf(verb: string, list: ArrayLike<unknown>): number {
  if (typeof list === "object" && Number.isInteger(list?.length)) return list.length;
  return fail("shape", verb, `expected a list, got ${typeof list}`);
}

/** Whether `values` is an array, or a list with one among its numbers. */
function hasArray(values: Values): boolean {
  if (!Array.isArray(values)) return (values as AnyArray)?.kind !== undefined;
  for (let i = 0; i < values.length; i++) if (typeof values[i] === "object" && values[i]?.kind) return true;
  return false;
}

/** A static array from lists of this `rank` that hold arrays, which may be traced. */
function fromArrays(verb: string, lists: unknown, rank: number, dtype: DType): SArray {
  const parts: Operand[] = [];
  const shape = collectParts(verb, lists, parts);
  if (shape.length !== rank) fail("shape", verb, `expected ${rank} axes, got ${showList(shape)}`);
  return fromParts(verb, parts, shape, dtype, fromElementsOf) as SArray;
}

function uncheckedSvector<const V extends Values>(values: V, options?: DTypeOption): SVector<Length<V>>;
function uncheckedSvector(values: Values, options?: DTypeOption): SArray {
  const verb = "svector";
  const dtype = chooseDType(verb, options, values);
  if (hasArray(values)) return fromArrays(verb, values, 1, dtype);
  return fromValues(verb, values as List, [lengthOf(verb, values as List)], dtype);
}

/**
 * A static vector with a copy of `values`. Its length is part of its type.
 * @example
 * const v: SVector<3> = svector([1, 2, 3]);
 * v.get([2]); // => 3
 */
export const svector = /* @__PURE__ */ strict("svector(values, { dtype })", uncheckedSvector);

function uncheckedSmatrix<const Rows extends readonly Values[]>(
  rows: Rows & readonly ({ readonly length: Width<Rows> } | { readonly shape: readonly Width<Rows>[] })[],
  options?: DTypeOption,
): SMatrix<Rows["length"], Width<Rows>>;
function uncheckedSmatrix(matrix: AnyArray, options?: DTypeOption): SMatrix;
function uncheckedSmatrix(given: readonly Values[] | AnyArray, options?: DTypeOption): SArray {
  const rows = given as readonly List[];
  const dtype = chooseDType("smatrix", options, rows?.[0] ?? rows);
  if (Array.isArray(given) ? given.some(hasArray) : hasArray(given as AnyArray))
    return fromArrays("smatrix", given, 2, dtype);
  const height = lengthOf("smatrix", rows);
  const width = height && lengthOf("smatrix", rows[0]);
  const data = newData("smatrix", height * width);
  for (let i = 0; i < height; i++) {
    const row = rows[i];
    if (row?.length !== width) fail("shape", "smatrix", `row ${i} has ${row?.length} values, not ${width}`);
    for (let j = 0; j < width; j++) data[i * width + j] = checkValue("smatrix", row[j], dtype);
  }
  return new StaticArray(dtype, [height, width], data);
}

/**
 * A static matrix with a copy of `rows`. Both its sizes are part of its type.
 * @example
 * const m: SMatrix<2, 3> = smatrix([[1, 2, 3], [4, 5, 6]]);
 * m.data; // => [1, 2, 3, 4, 5, 6]
 */
export const smatrix = /* @__PURE__ */ strict("smatrix(rows, { dtype })", uncheckedSmatrix);

function uncheckedSarray<const S extends Shape>(
  data: Values,
  shape: S,
  options?: DTypeOption,
): SArray<[...S]>;
function uncheckedSarray(data: Values, shape: Shape, options?: DTypeOption): SArray {
  const verb = "sarray";
  const [sizes, dtype] = [checkShape(verb, shape), chooseDType(verb, options, data)];
  if (!hasArray(data)) {
    lengthOf(verb, data as List);
    return fromValues(verb, data as List, sizes, dtype);
  }
  const flat = fromArrays(verb, data, 1, dtype) as AnyArray;
  const [length] = flat.shape;
  if (length !== sizeOf(sizes)) fail("shape", verb, `${length} values do not fill ${showList(sizes)}`);
  return (
    (flat.tracer?.verbs.reshape(flat, sizes) as SArray) ??
    new StaticArray(dtype, sizes, (flat as SArray).data)
  );
}

/**
 * A static array of any rank with a copy of `data`, which is row-major.
 * @example
 * sarray([1, 2, 3, 4, 5, 6], [2, 1, 3]).get([1, 0, 2]); // => 6
 * sarray([1, 2, 3], [2, 2]); // throws "sarray: 3 values do not fill [2, 2]"
 */
export const sarray = /* @__PURE__ */ strict("sarray(data, shape, { dtype })", uncheckedSarray);

function uncheckedZeros<const S extends Shape>(shape: S, options?: DTypeOption): SArray<[...S]>;
function uncheckedZeros(shape: Shape, options?: DTypeOption): SArray {
  const out = allocate("zeros", chooseDType("zeros", options), checkShape("zeros", shape));
  for (let i = 0; i < out.data.length; i++) out.data[i] = 0;
  return out;
}

/**
 * A static array of zeros. They are stored, so it can be an `out`.
 * @example
 * zeros([2, 2]).data; // => [0, 0, 0, 0]
 */
export const zeros = /* @__PURE__ */ strict("zeros(shape, { dtype })", uncheckedZeros);

function uncheckedIdentity<N extends number>(n: N, options?: DTypeOption): SMatrix<N, N>;
function uncheckedIdentity(n: number, options?: DTypeOption): SArray {
  const out = allocate("identity", chooseDType("identity", options), checkShape("identity", [n, n]));
  writeIdentity(out.data, n, n);
  return out;
}

/**
 * The static n×n identity matrix.
 * @example
 * identity(2).data; // => [1, 0, 0, 1]
 */
export const identity = /* @__PURE__ */ strict("identity(n, { dtype })", uncheckedIdentity);
