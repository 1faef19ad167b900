// Exact scaling by powers of two, which keeps intermediates in range and changes no digit.

/** A sum of squares below this may have lost terms to underflow. */
export const SMALLEST_SQUARE = 1e-290;

/** The relative error to allow in an entry: its own rounding, and in float64 that of the arithmetic too. */
export function noiseOf(dtype: string): number {
  return dtype === "float32" ? 1.1920928955078125e-7 : 2 * Number.EPSILON;
}

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(16));

/** The binary exponent of a finite number, or −Infinity for 0. */
export function exponentOf(value: number): number {
  bits.setFloat64(0, value);
  const field = (bits.getUint16(0) >> 4) & 0x7ff;
  return field ? field - 1023 : Math.floor(Math.log2(Math.abs(value)));
}

/** `value · 2^exponent`, for any finite whole exponent. */
export function timesPowerOfTwo(value: number, exponent: number): number {
  let result = value;
  let rest = exponent;
  for (; rest > 1000; rest -= 1000) result *= 1.0715086071862673e301;
  for (; rest < -1000; rest += 1000) result /= 1.0715086071862673e301;
  bits.setUint16(8, (rest + 1023) << 4);
  return result * bits.getFloat64(8);
}

/** The largest magnitude among `count` elements, or NaN if one is NaN. */
export function largestMagnitude(data: number[], start: number, count: number, step = 1): number {
  let largest = 0;
  for (let i = 0, p = start; i < count; i++, p += step) {
    const magnitude = Math.abs(data[p]);
    if (!(magnitude <= largest)) largest = Math.max(largest, magnitude);
  }
  return largest;
}

/** Multiplies `count` elements by `2^exponent`. */
export function rescale(data: number[], exponent: number, start: number, count: number, step = 1): void {
  for (let rest = exponent; rest !== 0; ) {
    const part = Math.max(-1000, Math.min(rest, 1000));
    const factor = timesPowerOfTwo(1, part);
    for (let i = 0, p = start; i < count; i++, p += step) data[p] *= factor;
    rest -= part;
  }
}

/** Brings `count` elements near 1 if they are far from it, and gives the exponent that `rescale` undoes it by. */
export function moderate(data: number[], start: number, count: number, step = 1): number {
  const largest = largestMagnitude(data, start, count, step);
  if ((largest > 1e-20 && largest < 1e20) || !(largest > 0 && largest < Infinity)) return 0;
  const exponent = exponentOf(largest);
  rescale(data, -exponent, start, count, step);
  return exponent;
}

/** The Euclidean norm of `count` elements, with no overflow or underflow on the way. */
export function normOf(data: number[], start: number, count: number, step = 1): number {
  let squares = 0;
  for (let i = 0, p = start; i < count; i++, p += step) squares += data[p] * data[p];
  return squares > SMALLEST_SQUARE && squares < Infinity
    ? Math.sqrt(squares)
    : extremeNorm(data, start, count, step);
}

function extremeNorm(data: number[], start: number, count: number, step: number): number {
  const largest = largestMagnitude(data, start, count, step);
  if (!(largest > 0 && largest < Infinity)) return largest;
  let squares = 0;
  for (let i = 0, p = start; i < count; i++, p += step) squares += (data[p] / largest) * (data[p] / largest);
  return largest * Math.sqrt(squares);
}
