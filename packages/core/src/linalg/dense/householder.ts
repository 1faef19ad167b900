// Householder reflections. Vectors are kept as rows, so that each is read in order. Reflection `k` is
// `I − v·vᵀ / v[k]` for a row `v` that is 0 before element `k`; a row of zeros stands for the identity.
import { copy, fill, moderate, rescale, SMALLEST_SQUARE, sumOfSquares } from "./elements";
import type { Floats, ReflectionOrder, Scratch } from "./scratch";

/** Reflects the `count` elements at `x[at]` in those at `v[head]`. */
function reflectRow(x: Floats, at: number, v: Floats, head: number, count: number): void {
  let along = 0;
  for (let i = 0; i < count; i++) along += v[head + i] * x[at + i];
  along /= v[head];
  for (let i = 0; i < count; i++) x[at + i] -= along * v[head + i];
}

/** Turns `count` elements into the reflection that leaves only their first, and writes what that becomes to `l[at]`. */
function makeReflection(v: Floats, head: number, count: number, l: Floats, at: number): void {
  let tail = sumOfSquares(v, head + 1, count - 1);
  // What is left of a row may be so small that its squares have too few digits for an orthogonal reflection.
  const exponent = tail < SMALLEST_SQUARE && count > 1 ? moderate(v, head, count) : 0;
  if (exponent) tail = sumOfSquares(v, head + 1, count - 1);
  const first = v[head];
  if (tail < SMALLEST_SQUARE) {
    l[at] = first;
    fill(v, 0, head, head + count);
  } else {
    const norm = Math.sqrt(first * first + tail) * (first < 0 ? -1 : 1);
    for (let p = head; p < head + count; p++) v[p] /= norm;
    v[head] += 1;
    l[at] = -norm;
  }
  if (exponent) rescale(l, exponent, at, 1);
}

/**
 * Factorises `v[count, length]`, whose rows are of moderate size, as `l·Qᵀ`. With `size` the lesser side, `l` is a lower
 * triangle `[count, size]`, and the first `size` rows of `v` become the reflections whose product is Q.
 */
export function triangulate(scratch: Scratch, v: Floats, l: Floats, count: number, length: number): void {
  const size = Math.min(count, length);
  fill(l, 0, 0, count * size);
  if (!scratch.blocked?.triangulate(v, l, count, length)) {
    for (let k = 0, head = 0; k < size; k++, head += length + 1) {
      copy(l, v, k, k * size, k * length);
      fill(v, 0, k * length, head);
      makeReflection(v, head, length - k, l, k * size + k);
      if (v[head] === 0) continue;
      for (let at = head + length; at < count * length; at += length) reflectRow(v, at, v, head, length - k);
    }
  }
  copy(l, v, (count - size) * size, size * size, size * size);
}

/** Applies the first `size` reflections of `v` to each row of `x[rows, length]`. */
export function reflect(
  scratch: Scratch,
  x: Floats,
  rows: number,
  v: Floats,
  size: number,
  length: number,
  order: ReflectionOrder,
): void {
  if (scratch.blocked?.reflect(x, rows, v, size, length, order)) return;
  for (let done = 0; done < size; done++) {
    const k = order === "forward" ? done : size - 1 - done;
    const head = k * length + k;
    if (v[head] === 0) continue;
    for (let i = order === "identity" ? k : 0; i < rows; i++)
      reflectRow(x, i * length + k, v, head, length - k);
  }
}
