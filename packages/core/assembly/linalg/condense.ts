// Reduces an n×n matrix to a diagonal `d` and the one above it, `e`, by reflections on both sides. Each row of `a`
// becomes the reflection of the columns after its own.
import { multiplyAdd, zeros } from "../product/vectors";
import { makeReflection, reflect } from "./reflections";
import { addScaled, clear, divide, dot, total } from "./vectors";

/**
 * Subtracts `v·wᵀ + w·vᵀ` from a row of a symmetric matrix, from its diagonal on, and adds that row's and column's part
 * of the product with `u` to `p`. One pass does both, as the matrix may not fit the cache.
 */
function updateAndMultiply(row: i32, v: i32, w: i32, u: i32, p: i32, n: i32): void {
  const minusV = -load<f64>(v);
  const minusW = -load<f64>(w);
  const weight = load<f64>(u);
  const diagonal = load<f64>(row) - 2 * minusV * minusW;
  store<f64>(row, diagonal);
  const vs = f64x2.splat(minusV);
  const ws = f64x2.splat(minusW);
  const weights = f64x2.splat(weight);
  let sums = zeros();
  let at = 8;
  for (; at + 8 < 8 * n; at += 16) {
    const x = multiplyAdd<f64>(
      vs,
      v128.load(w + at),
      multiplyAdd<f64>(ws, v128.load(v + at), v128.load(row + at)),
    );
    v128.store(row + at, x);
    v128.store(p + at, multiplyAdd<f64>(weights, x, v128.load(p + at)));
    sums = multiplyAdd<f64>(x, v128.load(u + at), sums);
  }
  let sum = total(sums) + diagonal * weight;
  if (at < 8 * n) {
    const x = load<f64>(row + at) + minusV * load<f64>(w + at) + minusW * load<f64>(v + at);
    store<f64>(row + at, x);
    store<f64>(p + at, load<f64>(p + at) + weight * x);
    sum += x * load<f64>(u + at);
  }
  store<f64>(p, load<f64>(p) + sum);
}

/** For a symmetric matrix, of which it reads the upper triangle. `spare` has room for two rows. */
export function tridiagonalise(a: i32, n: i32, d: i32, e: i32, spare: i32): void {
  // The matrix is behind by the last reflection, `v`, and its product with that, `w`.
  let w = spare;
  let v = w;
  let p = spare + 8 * n;
  clear(w, n);
  for (let k = 0; k < n; k++) {
    const u = a + 8 * k * n;
    const at = 8 * k;
    const rest = n - k - 1;
    addScaled(u + at, w + at, -load<f64>(v + at), rest + 1);
    addScaled(u + at, v + at, -load<f64>(w + at), rest + 1);
    store<f64>(d + at, load<f64>(u + at));
    clear(u, k + 1);
    if (!rest) return;
    const next = at + 8;
    store<f64>(e + at, makeReflection(u + next, rest));
    clear(p, n);
    for (let i = next; i < 8 * n; i += 8)
      updateAndMultiply(a + i * (n + 1), v + i, w + i, u + i, p + i, n - (i >> 3));
    const head = load<f64>(u + next);
    if (head !== 0) {
      divide(p + next, head, rest);
      addScaled(p + next, u + next, (-0.5 * dot(p + next, u + next, rest)) / head, rest);
    }
    const free = w;
    v = u;
    w = p;
    p = free;
  }
}

/** The rows of `left[n, n]` become the reflections of the rows. `y` has room for one row. */
export function bidiagonalise(a: i32, n: i32, d: i32, e: i32, left: i32, y: i32): void {
  const row = 8 * n;
  for (let k = 0; k < n; k++) {
    const u = left + k * (row + 8);
    const v = a + k * (row + 8) + 8;
    const rest = n - k - 1;
    clear(left + k * row, k);
    for (let i = 0; i <= rest; i++) store<f64>(u + 8 * i, load<f64>(v - 8 + i * row));
    store<f64>(d + 8 * k, makeReflection(u, rest + 1));
    clear(a + k * row, k + 1);
    if (!rest) return;
    clear(y, rest);
    if (load<f64>(u) !== 0) {
      for (let i = 0; i <= rest; i++) addScaled(y, v + i * row, load<f64>(u + 8 * i), rest);
      divide(y, -load<f64>(u), rest);
    }
    addScaled(v, y, load<f64>(u), rest);
    store<f64>(e + 8 * k, makeReflection(v, rest));
    for (let i = 1; i <= rest; i++) {
      addScaled(v + i * row, y, load<f64>(u + 8 * i), rest);
      reflect(v + i * row, v, rest);
    }
  }
}
