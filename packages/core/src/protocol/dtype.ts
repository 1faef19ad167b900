import { fail } from "./errors";

/** Element types, from narrowest to widest. */
export type DType = "bool" | "int32" | "float32" | "float64";
export type FloatDType = "float32" | "float64";

/** The typed array that stores each dtype. `bool` is 0 or 1 in a byte. */
export interface StorageOf {
  bool: Uint8Array;
  int32: Int32Array;
  float32: Float32Array;
  float64: Float64Array;
}
export type Storage = StorageOf[DType];

/** The last, optional argument of a constructor. */
export interface DTypeOption {
  readonly dtype?: DType;
}

/** The most elements that one array may store. */
export const MAX_STORED = 2147483647;

export function isDType(value: unknown): value is DType {
  return value === "float32" || value === "float64" || value === "int32" || value === "bool";
}

export function checkDType(verb: string, dtype: unknown): DType {
  if (isDType(dtype)) return dtype;
  return fail("dtype", verb, `dtype is ${String(dtype)}; use bool, int32, float32 or float64`);
}

/** The dtype that a typed array stores, if any. It goes by the tag, which also holds across realms. */
export function dtypeOfStorage(data: unknown): DType | undefined {
  const tag = (data as Storage | undefined)?.[Symbol.toStringTag];
  if (tag === "Float32Array") return "float32";
  if (tag === "Float64Array") return "float64";
  if (tag === "Int32Array") return "int32";
  return tag === "Uint8Array" ? "bool" : undefined;
}

export function bytesPerElement(dtype: DType): number {
  return dtype === "float64" ? 8 : dtype === "bool" ? 1 : 4;
}

export function isFloat(dtype: DType): dtype is FloatDType {
  return dtype === "float32" || dtype === "float64";
}

/** The wider of two dtypes. */
export function promote(a: DType, b: DType): DType {
  if (a === b || b === "bool" || a === "float64") return a;
  return a === "float32" && b === "int32" ? a : b;
}

/** The dtype of a result that is stored as its operands are. */
export function unchanged(dtype: DType): DType {
  return dtype;
}

/** The dtype of a comparison. */
export function truth(): DType {
  return "bool";
}

/** The dtype of a sum or a negation: `bool` becomes `int32`. */
export function summable(dtype: DType): DType {
  return dtype === "bool" ? "int32" : dtype;
}

/** The dtype of a quotient or a tangent: floats stay, and the rest become `float64`. */
export function floating(dtype: DType): FloatDType {
  return dtype === "float32" ? dtype : "float64";
}

/** The dtype of a function of bits, which refuses floats. */
export function integral(verb: string, dtype: DType): DType {
  if (!isFloat(dtype)) return dtype;
  return fail(
    "dtype",
    verb,
    `an operand is ${dtype}; use int32 or bool arrays, and whole numbers that fit int32`,
  );
}

/** `value` as the dtype stores it. */
export function cast(value: number, dtype: DType): number {
  if (dtype === "float64") return value;
  if (dtype === "float32") return Math.fround(value);
  return dtype === "int32" ? value | 0 : +(value !== 0);
}

/** `value` as the dtype stores it, for constructors: floats round, and integers must fit exactly. */
export function checkValue(verb: string, value: unknown, dtype: DType): number {
  const number = typeof value === "boolean" ? +value : value;
  if (typeof number !== "number") {
    return fail(Object(value).tracer ? "autodiff" : "dtype", verb, `expected a number, got ${typeof value}`);
  }
  const stored = cast(number, dtype);
  if (stored !== number && !isFloat(dtype)) fail("dtype", verb, `${number} does not fit ${dtype}`);
  return stored;
}

/** `value` as `astype` converts it. A float whose whole part does not fit int32 is refused. */
export function checkedCast(verb: string, value: number, dtype: DType): number {
  const fits = dtype !== "int32" || (value > -2147483649 && value < 2147483648);
  return fits ? cast(value, dtype) : fail("dtype", verb, `${value} does not fit int32`);
}

/** Refuses to store more than `MAX_STORED` elements. */
export function checkStorable(verb: string, length: number): number {
  if (length > MAX_STORED) fail("limit", verb, `cannot store ${length} elements; the limit is ${MAX_STORED}`);
  return length;
}

/** Zeroed storage from the garbage collector, or a `limit` error. */
export function newStorage<D extends DType>(verb: string, dtype: D, length: number): StorageOf[D] {
  checkStorable(verb, length);
  try {
    if (dtype === "float32") return new Float32Array(length) as StorageOf[D];
    if (dtype === "float64") return new Float64Array(length) as StorageOf[D];
    return (dtype === "int32" ? new Int32Array(length) : new Uint8Array(length)) as StorageOf[D];
  } catch {
    return fail("limit", verb, `there is no memory for ${length} elements of ${dtype}`);
  }
}

/** A copy of `values` in another dtype, each as `cast` gives it. */
export function castStorage<D extends DType>(
  verb: string,
  values: ArrayLike<number>,
  dtype: D,
): StorageOf[D] {
  const copy = newStorage(verb, dtype, values.length);
  if (dtype === "bool") for (let i = 0; i < copy.length; i++) copy[i] = values[i] !== 0 ? 1 : 0;
  else copy.set(values);
  return copy;
}

/** Whether two typed arrays share any bytes. Their buffers come last, as those are slow to read. */
export function overlaps(a: ArrayBufferView, b: ArrayBufferView): boolean {
  return (
    a.byteOffset < b.byteOffset + b.byteLength &&
    b.byteOffset < a.byteOffset + a.byteLength &&
    a.buffer === b.buffer
  );
}
