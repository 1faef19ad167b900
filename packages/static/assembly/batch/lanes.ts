// Kernels that put one item in each lane: four of float32 or two of float64 at a time.
// The last group may run past the count. Its spare lanes hold stale numbers, and their results are ignored.

/* @inline */ export function lanes<T>(): i32 {
  return <i32>(16 / sizeof<T>());
}

/** A number in every lane: one for float32, another for float64. */
/* @inline */ export function constant<T>(single: f32, double: f64): v128 {
  return sizeof<T>() === 4 ? f32x4.splat(single) : f64x2.splat(double);
}

/** The element at `position` of each item in a group, where an item has `size` elements. */
/* @inline */ export function gather<T>(group: usize, position: i32, size: i32): v128 {
  const at = group + <usize>position * sizeof<T>();
  const step = <usize>size * sizeof<T>();
  const two = v128.load_lane<T>(at + step, v128.load_splat<T>(at), 1);
  if (sizeof<T>() === 8) return two;
  return v128.load_lane<f32>(at + 3 * step, v128.load_lane<f32>(at + 2 * step, two, 2), 3);
}

/** The inverse of `gather`. */
/* @inline */ export function scatter<T>(group: usize, position: i32, size: i32, value: v128): void {
  const at = group + <usize>position * sizeof<T>();
  const step = <usize>size * sizeof<T>();
  v128.store_lane<T>(at, value, 0);
  v128.store_lane<T>(at + step, value, 1);
  if (sizeof<T>() === 8) return;
  v128.store_lane<f32>(at + 2 * step, value, 2);
  v128.store_lane<f32>(at + 3 * step, value, 3);
}

/** The first halves of two vectors, interleaved. */
/* @inline */ export function zipLow<T>(a: v128, b: v128): v128 {
  return sizeof<T>() === 4 ? v128.shuffle<f32>(a, b, 0, 4, 1, 5) : v128.shuffle<f64>(a, b, 0, 2);
}

/** The second halves of two vectors, interleaved. */
/* @inline */ export function zipHigh<T>(a: v128, b: v128): v128 {
  return sizeof<T>() === 4 ? v128.shuffle<f32>(a, b, 2, 6, 3, 7) : v128.shuffle<f64>(a, b, 1, 3);
}

/* @inline */ export function spreadFirst<T>(a: v128): v128 {
  return sizeof<T>() === 4 ? v128.shuffle<f32>(a, a, 0, 0, 0, 0) : v128.shuffle<f64>(a, a, 0, 0);
}

/* @inline */ export function spreadSecond<T>(a: v128): v128 {
  return sizeof<T>() === 4 ? v128.shuffle<f32>(a, a, 1, 1, 1, 1) : v128.shuffle<f64>(a, a, 1, 1);
}

/** A sum of squares below this may have lost terms to underflow. */
/* @inline */ export function smallestSquare<T>(): v128 {
  return constant<T>(1e-30, 1e-290);
}

/* @inline */ export function isFiniteIn<T>(value: v128): v128 {
  return v128.lt<T>(v128.abs<T>(value), constant<T>(Infinity, Infinity));
}

/** Where the next rejected item is listed. Each call of `run` sets it. */
let nextRejected: usize = 0;

/** Starts a list of rejected items at `list`, and gives the end of the one before. */
export function listRejectedAt(list: usize): usize {
  const end = nextRejected;
  nextRejected = list;
  return end;
}

/** Leaves to the caller the items whose lanes are not `trusted`. */
export function rejectUnless<T>(trusted: v128, firstItem: i32): void {
  const mask = sizeof<T>() === 4 ? i32x4.bitmask(trusted) : i64x2.bitmask(trusted);
  for (let lane = 0; lane < lanes<T>(); lane++) {
    if ((mask >> lane) & 1) continue;
    store<i32>(nextRejected, firstItem + lane);
    nextRejected += 4;
  }
}
