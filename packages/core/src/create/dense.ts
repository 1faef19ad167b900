import { refuseForeign } from "../dispatch/foreign";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  checkDType,
  checkShape,
  checkValue,
  type Dense,
  type DType,
  type DTypeOption,
  dtypeIn,
  dtypeOfStorage,
  fail,
  isFloat,
  makeDense,
  newStorage,
  type Shape,
  type Storage,
  showList,
  sizeOf,
} from "../protocol";

/** A number, a typed array, or lists of them of equal lengths. */
export type NestedNumbers = number | boolean | ArrayLike<number> | readonly NestedNumbers[];

function isList(x: unknown): x is ArrayLike<unknown> {
  return Array.isArray(x) || (ArrayBuffer.isView(x) && "length" in x);
}

/** The dtype that holds the values of a typed array or of nested lists, judged by the first element. */
function naturalDType(data: unknown, first: unknown): DType {
  if (typeof first === "boolean") return "bool";
  if (!ArrayBuffer.isView(data)) return "float64";
  const isSmallInteger = /^(Int|Uint)(8|16)/.test((data as Storage)[Symbol.toStringTag]);
  return dtypeOfStorage(data) ?? (isSmallInteger ? "int32" : "float64");
}

/** A caller's numbers as a dense array of their own nesting. A typed array of the right dtype is not copied. */
function denseFrom(verb: string, data: NestedNumbers, wanted: DType | undefined): Dense {
  if (typeof data === "object" && !isList(data)) {
    const array = data as AnyArray | null;
    if (array?.kind)
      fail(array.tracer ? "autodiff" : "dtype", verb, `got an array of kind ${array.kind}; use toDense`);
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
  else copyNested(verb, storage, 0, data, shape, 0, dtype);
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

function copyNested(
  verb: string,
  to: Storage,
  start: number,
  list: unknown,
  shape: Shape,
  axis: number,
  dtype: DType,
) {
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
      copyNested(verb, to, start + i * stride, list[i], shape, axis + 1, dtype);
    return;
  }
  const takesAnyNumber = isFloat(dtype);
  for (let i = 0; i < length; i++) {
    const value = list[i];
    to[start + i] = takesAnyNumber && typeof value === "number" ? value : checkNumber(verb, value, dtype);
  }
}

/** An argument that may be an array of any kind or plain numbers. */
export function arrayFrom(verb: string, x: AnyArray | NestedNumbers, dtype: DType | undefined): AnyArray {
  return isList(x) ? denseFrom(verb, x as NestedNumbers, dtype) : operand(verb, x as AnyArray);
}

/**
 * A dense array, row-major. A `Float32Array`, `Float64Array` or `Int32Array` is not copied, nor is a
 * `Uint8Array` of zeros and ones, which is `bool`. Lists are copied, as `float64` by default.
 * @example
 * dense([[1, 2], [3, 4]]).shape; // => [2, 2]
 * dense(new Float32Array(6), [2, 3]).dtype; // => "float32"
 * dense([1, 2, 3], [2, 2]); // throws "dense: 3 values do not fill [2, 2]"
 */
export function dense<S extends Storage>(data: S, shape?: Shape): Dense<S>;
export function dense(data: NestedNumbers, options?: DTypeOption): Dense;
export function dense(data: NestedNumbers, shape: Shape | undefined, options?: DTypeOption): Dense;
export function dense(data: NestedNumbers, second?: Shape | DTypeOption, third?: DTypeOption): Dense {
  const hasShape = isList(second) || !["undefined", "object", "string"].includes(typeof second);
  const array = denseFrom("dense", data, dtypeIn(third ?? (hasShape ? undefined : (second as DTypeOption))));
  if (!hasShape) return array;
  const shape = checkShape("dense", second as Shape);
  if (sizeOf(shape) !== array.data.length) {
    fail("shape", "dense", `${array.data.length} values do not fill ${showList(shape)}`);
  }
  return makeDense(array.dtype, shape, array.data);
}
