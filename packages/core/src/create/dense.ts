import { refuseForeign } from "../dispatch/foreign";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  checkDType,
  checkOptions,
  checkShape,
  checkValue,
  collectParts,
  commonDType,
  type Dense,
  type DType,
  type DTypeOption,
  dtypeOfStorage,
  elementsOf,
  fail,
  fromParts,
  type HostArray,
  innermost,
  isFloat,
  isKind,
  isList,
  isNumberLike,
  isTraced,
  type Maker,
  makeDense,
  newStorage,
  type Operand,
  type Shape,
  type Storage,
  showList,
  sizeOf,
  strict,
} from "../protocol";

/** As `NestedNumbers`, where arrays of the types in `X` may stand for numbers and for lists. */
export type NestedArrays<X> = X | NestedNumbers | readonly NestedArrays<X>[];

/** A number, a typed array, or lists of them of equal lengths. */
export type NestedNumbers = number | boolean | ArrayLike<number> | readonly NestedNumbers[];

/** The dtype that holds the values of a typed array or of nested lists, judged by the first element. */
function naturalDType(data: unknown, first: unknown): DType {
  if (typeof first === "boolean") return "bool";
  if (!ArrayBuffer.isView(data)) return "float64";
  const isSmallInteger = /^(Int|Uint)(8|16)/.test((data as Storage)[Symbol.toStringTag]);
  return dtypeOfStorage(data) ?? (isSmallInteger ? "int32" : "float64");
}

const denseOfParts: Maker = (verb, parts, { shape, dtype }) => {
  const data = newStorage(verb, dtype, sizeOf(shape));
  let start = 0;
  for (const x of parts) {
    const values = typeof x === "number" ? [x] : elementsOf(verb, x).data;
    if (isFloat(dtype)) data.set(values, start);
    else for (let i = 0; i < values.length; i++) data[start + i] = checkValue(verb, values[i], dtype);
    start += values.length;
  }
  return makeDense(dtype, shape, data);
};

/** A dense array of an array, or of lists that hold some. Those decide the dtype, and may be traced. */
export function denseFromArrays(verb: string, data: unknown, wanted: DType | undefined): AnyArray {
  const parts: Operand[] = [];
  const shape = collectParts(verb, data, parts);
  const dtype = checkDType(verb, wanted ?? (parts.every(isNumberLike) ? "float64" : commonDType(parts)));
  const [first] = parts as AnyArray[];
  const isReady = first === data && first.dtype === dtype && isKind(innermost(first), "dense");
  return isReady ? first : fromParts(verb, parts, shape, dtype, denseOfParts);
}

/** A caller's numbers as a dense array of their own nesting. A typed array of the right dtype is not copied. */
function denseFrom(verb: string, data: NestedNumbers, wanted: DType | undefined): AnyArray {
  if (isTraced(data)) return denseFromArrays(verb, data, wanted);
  if (typeof data === "object" && !isList(data)) {
    const array = data as AnyArray | null;
    if (array?.kind) fail("dtype", verb, `got an array of kind ${array.kind}; use toDense`);
    refuseForeign(verb, data);
  }
  const shape: number[] = [];
  let first: unknown = data;
  for (; isList(first); first = first[0]) {
    if (shape.push(first.length) > 64) fail("limit", verb, "the lists nest more than 64 deep");
  }
  const dtype = wanted === undefined ? naturalDType(data, first) : checkDType(verb, wanted);
  if (dtypeOfStorage(data) === dtype) {
    if (dtype === "bool") checkBytes(verb, data as Uint8Array);
    return makeDense(dtype, shape, data as Storage);
  }
  const storage = newStorage(verb, dtype, sizeOf(shape));
  if (shape.length === 0) storage[0] = checkNumber(verb, data, dtype);
  else if (!copyNested(verb, storage, 0, data, shape, 0, dtype)) return denseFromArrays(verb, data, wanted);
  return makeDense(dtype, shape, storage);
}

function checkBytes(verb: string, bytes: Uint8Array): void {
  for (let i = 0; i < bytes.length; i++) {
    if (bytes[i] > 1) {
      fail(
        "dtype",
        verb,
        `a Uint8Array is bool, but holds ${bytes[i]}; pass { dtype: "int32" } or a float dtype`,
      );
    }
  }
}

function checkNumber(verb: string, value: unknown, dtype: DType): number {
  if (isList(value)) fail("shape", verb, "the lists do not all nest to the same depth");
  return checkValue(verb, value, dtype);
}

/** Answers false on meeting an array. */
function copyNested(
  verb: string,
  to: Storage,
  start: number,
  list: unknown,
  shape: Shape,
  axis: number,
  dtype: DType,
): boolean {
  if ((list as AnyArray)?.kind) return false;
  const length = shape[axis];
  if (!isList(list) || list.length !== length) {
    fail(
      "shape",
      verb,
      `the lists are ragged: ${isList(list) ? `one has ${list.length} items` : "a number stands"} where ${showList(shape)} needs ${length}`,
    );
  }
  if (axis < shape.length - 1) {
    const stride = sizeOf(shape, axis + 1);
    for (let i = 0; i < length; i++)
      if (!copyNested(verb, to, start + i * stride, list[i], shape, axis + 1, dtype)) return false;
    return true;
  }
  const takesAnyNumber = isFloat(dtype);
  for (let i = 0; i < length; i++) {
    const value = list[i];
    if (takesAnyNumber && typeof value === "number") to[start + i] = value;
    else if (typeof value === "object" && (value as AnyArray | null)?.kind) return false;
    else to[start + i] = checkNumber(verb, value, dtype);
  }
  return true;
}

/** An argument that may be an array of any kind or plain numbers. */
export function arrayFrom(verb: string, x: NestedArrays<AnyArray>, dtype: DType | undefined): AnyArray {
  return isList(x) ? denseFrom(verb, x as NestedNumbers, dtype) : operand(verb, x as AnyArray);
}

export interface DenseConstructor {
  <S extends Storage>(data: S, shape?: Shape): Dense<S>;
  (data: NestedArrays<HostArray>, options?: DTypeOption): Dense;
  (data: NestedArrays<HostArray>, shape: Shape | undefined, options?: DTypeOption): Dense;
  (data: NestedArrays<AnyArray>, options?: DTypeOption): AnyArray;
  (data: NestedArrays<AnyArray>, shape: Shape | undefined, options?: DTypeOption): AnyArray;
}

/**
 * A dense array, row-major. A `Float32Array`, `Float64Array` or `Int32Array` is not copied, nor is a
 * `Uint8Array` of zeros and ones, which is `bool`. Lists are copied, as `float64` by default. They may also hold
 * arrays and traced values.
 * @example
 * dense([[1, 2], [3, 4]]).shape; // => [2, 2]
 * dense(new Float32Array(6), [2, 3]).dtype; // => "float32"
 * toArray(dense([dense([1, 2]), [3, 4]])); // => [[1, 2], [3, 4]]
 * dense([1, 2, 3], [2, 2]); // throws "dense: 3 values do not fill [2, 2]"
 */
export const dense = /* @__PURE__ */ strict(
  "dense(data, shape, { dtype })",
  (data: NestedNumbers, second?: Shape | DTypeOption, third?: DTypeOption): AnyArray => {
    const hasShape =
      isList(second) || isTraced(second) || !["undefined", "object", "string"].includes(typeof second);
    const options = hasShape ? undefined : checkOptions("dense(data, { dtype })", second as DTypeOption);
    const array = denseFrom("dense", data, third?.dtype ?? options?.dtype);
    if (!hasShape) return array;
    const shape = checkShape("dense", second as Shape);
    const size = sizeOf(array.shape);
    if (sizeOf(shape) !== size) fail("shape", "dense", `${size} values do not fill ${showList(shape)}`);
    return array.tracer?.verbs.reshape(array, shape) ?? makeDense(array.dtype, shape, (array as Dense).data);
  },
) as DenseConstructor;
