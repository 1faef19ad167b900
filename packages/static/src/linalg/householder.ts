// QR factorisation by reflections, on flat row-major matrices, and least squares through it.
import { copy, createWorkspace, writeIdentity } from "../data";
import { substituteBack } from "./elimination";
import { moderate, noiseOf, normOf, timesPowerOfTwo } from "./scale";

const factorSpace = /* @__PURE__ */ createWorkspace();
const weightSpace = /* @__PURE__ */ createWorkspace();
const exponentSpace = /* @__PURE__ */ createWorkspace();
const spareSpace = /* @__PURE__ */ createWorkspace();

/** Applies reflection `k`, whose vector is 1 and then lies under the diagonal of `qr`, to a column of `x`. */
function reflect(
  x: number[],
  column: number,
  width: number,
  qr: number[],
  m: number,
  n: number,
  k: number,
  weight: number,
): void {
  let along = x[k * width + column];
  for (let i = k + 1; i < m; i++) along += qr[i * n + k] * x[i * width + column];
  along *= weight;
  x[k * width + column] -= along;
  for (let i = k + 1; i < m; i++) x[i * width + column] -= along * qr[i * n + k];
}

/** Overwrites an m×n matrix with its reflections and with R, whose column `j` is short by 2^exponents[j]. */
function triangulate(qr: number[], weights: number[], exponents: number[], m: number, n: number): void {
  for (let j = 0; j < n; j++) exponents[j] = moderate(qr, j, m, n);
  for (let k = 0; k < m && k < n; k++) {
    const top = k * n + k;
    // What is left of a column may be so small that it has few digits, too few for an orthogonal reflection.
    const exponent = moderate(qr, top, m - k, n);
    const norm = normOf(qr, top, m - k, n);
    const diagonal = qr[top] < 0 ? norm : -norm;
    const head = qr[top] - diagonal;
    weights[k] = norm === 0 ? 0 : -head / diagonal;
    if (norm === 0) continue;
    for (let p = top + n; p < m * n; p += n) qr[p] /= head;
    qr[top] = exponent ? timesPowerOfTwo(diagonal, exponent) : diagonal;
    for (let j = k + 1; j < n; j++) reflect(qr, j, n, qr, m, n, k, weights[k]);
  }
}

/** The thin factors of an m×n matrix. The diagonal of `r` is not negative. `q` may be `a`. */
export function factorQr(q: number[], r: number[], a: number[], m: number, n: number): void {
  const size = Math.min(m, n);
  const qr = copy(factorSpace(m * n), a, m * n);
  const weights = weightSpace(size);
  const exponents = exponentSpace(n);
  triangulate(qr, weights, exponents, m, n);
  writeIdentity(q, m, size);
  for (let i = 0; i < size; i++) {
    const sign = qr[i * n + i] < 0 ? -1 : 1;
    q[i * size + i] = sign;
    for (let j = 0; j < n; j++) {
      const value = j < i ? 0 : sign * qr[i * n + j];
      r[i * n + j] = exponents[j] ? timesPowerOfTwo(value, exponents[j]) : value;
    }
  }
  for (let k = size - 1; k >= 0; k--) {
    for (let j = k; j < size; j++) reflect(q, j, size, qr, m, n, k, weights[k]);
  }
}

/** Whether columns are dependent to within `tolerance`: each one's norm is set against its row of R⁻¹. */
function lacksRank(qr: number[], n: number, tolerance: number): boolean {
  const inverse = writeIdentity(spareSpace(n * n), n, n);
  substituteBack(inverse, qr, n, n);
  let condition = 0;
  for (let j = 0; j < n; j++) condition += normOf(qr, j, j + 1, n) * normOf(inverse, j * n, n);
  return !(condition * tolerance < 1) && normOf(qr, 0, n * n) < Infinity;
}

/** Minimises ‖a·out − b‖ for a tall `a`, or answers false if its columns are dependent. */
export function leastSquares(
  out: number[],
  a: number[],
  b: number[],
  m: number,
  n: number,
  columns: number,
  dtype: string,
): boolean {
  const qr = copy(factorSpace(m * n), a, m * n);
  const weights = weightSpace(n);
  const exponents = exponentSpace(n);
  triangulate(qr, weights, exponents, m, n);
  if (lacksRank(qr, n, Math.max(noiseOf(dtype), m * Number.EPSILON))) return false;
  const x = spareSpace(m);
  for (let j = 0; j < columns; j++) {
    for (let i = 0; i < m; i++) x[i] = b[i * columns + j];
    const exponent = moderate(x, 0, m);
    for (let k = 0; k < n; k++) reflect(x, 0, 1, qr, m, n, k, weights[k]);
    substituteBack(x, qr, n, 1);
    for (let i = 0; i < n; i++) out[i * columns + j] = timesPowerOfTwo(x[i], exponent - exponents[i]);
  }
  return true;
}
