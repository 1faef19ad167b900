// Loops here take whole vectors and have no scalar tail. Every array has spare memory behind it, so a
// read past its end is harmless, and a kernel that writes past its end puts back the vector that was there.
// Hot loops are do-while loops, on lengths above 0: V8 builds constants anew on each turn of any other.

/** In the order of `typeIndex` in src/kernels/types.ts. */
export enum Type {
  Float32,
  Float64,
  Int32,
}

/* @inline */ export function splat<T>(value: f64): v128 {
  return v128.splat<T>(<T>value);
}

/** The constant that suits the precision of `T`. */
/* @inline */ export function pick<T>(single: f64, double: f64): v128 {
  return splat<T>(sizeof<T>() === 4 ? single : double);
}

/* @inline */ export function byteIndices(): v128 {
  return i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

/** Set in the first `bytes` bytes, which are 16 at most. */
/* @inline */ export function leading(bytes: usize): v128 {
  return i8x16.lt_s(byteIndices(), i8x16.splat(<i8>bytes));
}

/* @inline */ export function swapHalves(x: v128): v128 {
  return i64x2.shuffle(x, x, 1, 0);
}

/* @inline */ export function swapNeighbours(x: v128): v128 {
  return i32x4.shuffle(x, x, 1, 0, 3, 2);
}

/** The quick maximum, which gives `a` if either is NaN. */
/* @inline */ export function larger<T>(a: v128, b: v128): v128 {
  if (isFloat<T>()) return v128.pmax<T>(a, b);
  else return v128.max<T>(a, b);
}

/** The largest lane, in every lane. */
/* @inline */ export function largestLane<T>(x: v128): v128 {
  const halves = larger<T>(x, swapHalves(x));
  return sizeof<T>() === 4 ? larger<T>(halves, swapNeighbours(halves)) : halves;
}

/* @inline */ export function sumPair(x: v128): f64 {
  return f64x2.extract_lane(x, 0) + f64x2.extract_lane(x, 1);
}

/** Two elements, widened to float64. */
/* @inline */ export function loadPair<T>(at: usize): v128 {
  if (sizeof<T>() === 8) return v128.load(at);
  if (isFloat<T>()) return f64x2.promote_low_f32x4(v128.load64_zero(at));
  if (sizeof<T>() === 4) return f64x2.convert_low_i32x4_s(v128.load64_zero(at));
  return f64x2.convert_low_i32x4_s(i32x4.extend_low_i16x8_u(v128.load8x8_u(at)));
}
