// Moving values between memory, in any dtype, and the lanes of a vector.
import { bytesPerElement, type DType, newStorage } from "../protocol/dtype";
import { at, type Code, simd } from "./module";

/** What a kernel computes in. */
export type Lanes = "float32" | "float64" | "int32";

export function laneCount(lanes: Lanes): number {
  return lanes === "float64" ? 2 : 4;
}

function vectorOf(values: ArrayBufferView): Code {
  return [simd(0x0c), [...new Uint8Array(values.buffer)]];
}

/** A vector with `value` in every lane. */
export function splat(value: number, lanes: Lanes): Code {
  return vectorOf(newStorage("splat", lanes, laneCount(lanes)).fill(value));
}

/** The vector 0, 1, 2, … as int32. A float64 lane has its number twice, so that comparing gives its mask. */
export function laneNumbers(lanes: Lanes): Code {
  return vectorOf(Int32Array.from([0, 1, 2, 3], (i) => (lanes === "float64" ? i >> 1 : i)));
}

const loadWhole = (offset: number) => [simd(0x00), at(offset)];
const loadHalf = (offset: number) => [simd(0x5d), at(offset)];

/** Takes an address, and gives the vector of the elements there. Float64 elements need float64 lanes. */
export function load(dtype: DType, lanes: Lanes, offset = 0): Code {
  if (dtype === lanes) return loadWhole(offset);
  if (dtype === "float32") return [loadHalf(offset), simd(0x5f)];
  const widened = [simd(0x5c), at(offset), simd(0x89), simd(0xa9)];
  const integers = dtype === "bool" ? widened : lanes === "float64" ? loadHalf(offset) : loadWhole(offset);
  return [integers, { int32: [], float32: simd(0xfa), float64: simd(0xfe) }[lanes]];
}

/** Takes an address, and gives a vector with the one element there in every lane. It is stored as the lanes are. */
export function loadSplat(lanes: Lanes, offset = 0): Code {
  return [simd(lanes === "float64" ? 0x0a : 0x09), at(offset)];
}

/** Takes a vector, and gives one with its first lane in every lane. */
export function splatFirst(lanes: Lanes): Code {
  return [vectorOf(Uint8Array.from({ length: 16 }, (_, i) => i % (16 / laneCount(lanes)))), simd(0x0e)];
}

/** Takes an address and a vector, and stores its lanes as elements. For `bool`, the vector is a mask. */
export function store(dtype: DType, lanes: Lanes, offset = 0): Code {
  const whole = [simd(0x0b), at(offset)];
  const firstLane = (opcode: number) => [simd(opcode), at(offset), 0];
  if (dtype === lanes) return whole;
  if (dtype === "bool") {
    const firstBytes = Uint8Array.from({ length: 16 }, (_, i) => ((i * 16) / laneCount(lanes)) % 16);
    const [swizzle, absoluteBytes] = [simd(0x0e), simd(0x60)];
    return [vectorOf(firstBytes), swizzle, absoluteBytes, firstLane(lanes === "float64" ? 0x59 : 0x5a)];
  }
  if (lanes === "float64") return [simd(dtype === "float32" ? 0x5e : 0xfc), firstLane(0x5b)];
  return [simd(0xf8), whole];
}

/** Takes an address and a vector of elements as they lie in memory, and stores just the one with this index. */
export function storeElement(dtype: DType, index: number): Code {
  const size = bytesPerElement(dtype);
  return [simd(size === 1 ? 0x58 : size === 4 ? 0x5a : 0x5b), at(index * size), index];
}

/** Takes an address and a vector of floats, and stores one lane there. */
export function storeLane(lanes: Lanes, lane: number, offset: number): Code {
  const [extract, storeFloat] = lanes === "float64" ? [0x21, 0x39] : [0x1f, 0x38];
  return [simd(extract), lane, storeFloat, at(offset)];
}

/** Takes an address and a vector, and gives the vector with the element there in one lane. */
export function loadElement(lanes: Lanes, lane: number, offset: number): Code {
  return [simd(lanes === "float64" ? 0x57 : 0x56), at(offset), lane];
}

/** Stores just the first `count` lanes of a vector at an address, by way of 16 bytes of scratch. */
export function storeFirst(
  count: number,
  dtype: DType,
  lanes: Lanes,
  address: Code,
  vector: Code,
  scratch: Code,
): Code {
  const copies = Array.from({ length: count }, (_, i) => [
    address,
    scratch,
    loadWhole(0),
    storeElement(dtype, i),
  ]);
  return [scratch, vector, store(dtype, lanes), copies];
}
