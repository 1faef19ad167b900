// What the product kernels share. Addresses, strides and widths are in bytes. Kernels read whole vectors,
// also past the end of a row, and never store the lanes that came from there.

/** The width of a tile, and of a packed panel: two vectors. */
export const PANEL: i32 = 32;

/**
 * `x·y + sum`, rounded once where the runtime has relaxed SIMD. These two instructions are only placeholders, which
 * `withMultiplyAdd` in src/kernels/wasm.ts replaces, so that one module serves both sorts of runtime.
 */
/* @inline */
export function multiplyAdd<T>(x: v128, y: v128, sum: v128): v128 {
  return v128.relaxed_max<T>(v128.relaxed_min<T>(x, y), sum);
}

/* @inline */
export function zeros(): v128 {
  return i32x4.splat(0);
}

/** Stores two vectors, or their first `width` bytes, at `out`. A `sign` of ±1 adds them to what is there, or subtracts. */
export function storeRow<T>(out: i32, low: v128, high: v128, width: i32, sign: i32): void {
  if (sign) {
    const scale = v128.splat<T>(sign as T);
    low = multiplyAdd<T>(low, scale, v128.load(out));
    high = multiplyAdd<T>(high, scale, v128.load(out, 16));
  }
  if (width >= 16) {
    v128.store(out, low);
    if (width >= PANEL) {
      v128.store(out, high, 16);
      return;
    }
    low = high;
    out += 16;
  }
  if (width & 8) {
    v128.store_lane<i64>(out, low, 0);
    if (width & 4) v128.store_lane<i32>(out, low, 2, 8);
  } else if (width & 4) v128.store_lane<i32>(out, low, 0);
}
