// Other libraries and files have more element types than our four. They are converted exactly or refused.
import {
  castStorage,
  checkDType,
  checkValue,
  type DType,
  dtypeOfStorage,
  isFloat,
  newStorage,
  type Storage,
} from "../protocol/dtype";
import { fail } from "../protocol/errors";

/** A typed array of any element type, or a plain list. */
export type Elements = ArrayLike<unknown>;

/** The class name of a typed array, which also holds across realms. A Node `Buffer` is a `Uint8Array`. */
export function typedArrayName(value: unknown): string | undefined {
  const isTyped = ArrayBuffer.isView(value) && "length" in value;
  return isTyped ? (value as Uint8Array)[Symbol.toStringTag] : undefined;
}

/** The dtype for foreign elements: `int32` for integers of any width, bytes too, and `float64` for a list. */
export function defaultDType(elements: Elements): DType {
  const name = typedArrayName(elements);
  if (!name || name === "Float64Array") return "float64";
  return name.startsWith("Float") ? "float32" : "int32";
}

/** The elements as storage of a dtype, not copied if they are that already. Floats round; integers must fit. */
export function toStorage(verb: string, elements: Elements, dtype: DType): Storage {
  checkDType(verb, dtype);
  if (dtype !== "bool" && dtypeOfStorage(elements) === dtype) return elements as Storage;
  const name = typedArrayName(elements);
  if (!name) {
    const storage = newStorage(verb, dtype, elements.length);
    for (let i = 0; i < storage.length; i++) storage[i] = checkValue(verb, elements[i], dtype);
    return storage;
  }
  if (name.startsWith("Big")) return fromInt64(verb, elements as BigInt64Array, dtype);
  const numbers = elements as ArrayLike<number>;
  const alwaysFits = isFloat(dtype) || (dtype === "int32" && !/^(Float|Uint32)/.test(name));
  if (!alwaysFits) {
    const [low, high] = dtype === "bool" ? [0, 1] : [-(2 ** 31), 2 ** 31 - 1];
    const isBytes = dtypeOfStorage(elements) === "bool";
    const misfit = isBytes ? firstNonBoolean(elements as Uint8Array) : firstOutside(numbers, low, high);
    if (misfit >= 0) refuseValue(verb, numbers[misfit], dtype);
  }
  return dtypeOfStorage(elements) === dtype ? (elements as Storage) : castStorage(verb, numbers, dtype);
}

/** The position of the first value that is not an integer from `low` to `high`, or −1. */
export function firstOutside(values: ArrayLike<number>, low: number, high: number): number {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (!(value >= low && value <= high && Math.floor(value) === value)) return i;
  }
  return -1;
}

/** The position of the first byte that is neither 0 nor 1, or −1. It passes over sound bytes four at a time. */
export function firstNonBoolean(bytes: Uint8Array): number {
  let sound = 0;
  if (bytes.length >= 4 && bytes.byteOffset % 4 === 0) {
    const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >>> 2);
    while (sound < words.length && (words[sound] & ~0x01010101) === 0) sound++;
  }
  for (let i = 4 * sound; i < bytes.length; i++) if (bytes[i] > 1) return i;
  return -1;
}

function refuseValue(verb: string, value: number | bigint, dtype: DType): never {
  if (typeof value === "bigint" && !Number.isSafeInteger(Number(value))) {
    fail("dtype", verb, `${value} is past 2^53 and fits no dtype exactly`);
  }
  return fail("dtype", verb, `${value} does not fit ${dtype}; ask for float64 in the options`);
}

/** Reads each integer as two 32-bit halves, which is many times faster than making a `BigInt` of it. */
function fromInt64(verb: string, values: BigInt64Array | BigUint64Array, dtype: DType): Storage {
  const storage = newStorage(verb, dtype, values.length);
  const halves = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const signed = typedArrayName(values) === "BigInt64Array";
  const mayRound = dtype === "float32";
  for (let i = 0; i < storage.length; i++) {
    const high = signed ? halves[2 * i + 1] : halves[2 * i + 1] >>> 0;
    const value = high * 4294967296 + (halves[2 * i] >>> 0);
    storage[i] = value;
    const fits = dtype === "bool" ? value === 0 || value === 1 : mayRound || storage[i] === value;
    if (!fits || Math.abs(value) > Number.MAX_SAFE_INTEGER) refuseValue(verb, values[i], dtype);
  }
  return storage;
}

/** Whole numbers as 64-bit integers, written as two halves for the same reason. */
export function toInt64(verb: string, values: Storage): BigInt64Array {
  const misfit = firstOutside(values, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  if (misfit >= 0) fail("dtype", verb, `${values[misfit]} is not an exact integer, so it does not fit int64`);
  const halves = new Int32Array(2 * values.length);
  for (let i = 0; i < values.length; i++) {
    halves[2 * i] = values[i];
    halves[2 * i + 1] = Math.floor(values[i] / 4294967296);
  }
  return new BigInt64Array(halves.buffer);
}

/** Truth values as bytes of 0 and 1. Other libraries take any byte but 0 as true. */
export function toBooleans(verb: string, values: Storage): Uint8Array {
  const isSound = dtypeOfStorage(values) === "bool" && firstNonBoolean(values as Uint8Array) < 0;
  return isSound ? (values as Uint8Array) : castStorage(verb, values, "bool");
}
