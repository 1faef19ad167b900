// The plain loops here work on coordinate lists: the structure, handled by hand.
import * as core from "@structured-arrays/core";
import type { Case, Floats, Setting } from "./setting";

export function* sparse({ m, n, floats, random, indices }: Setting): Generator<Case> {
  const count = Math.ceil((m * n) / 10);
  const entries = () => ({
    shape: [m, n],
    rows: indices(count, m),
    cols: indices(count, n),
    values: random(count).data,
  });
  const given = entries();
  const [S, T] = [core.sparse(given), core.sparse(entries())];
  const values = S.values as Floats;
  const rows = Int32Array.from(S.positions, (p) => p / n);
  const cols = Int32Array.from(S.positions, (p) => p % n);
  const times = (to: Int32Array, from: Int32Array, length: number, b: Floats, width: number) => {
    const out = floats(length * width);
    for (let e = 0; e < values.length; e++) {
      for (let j = 0, o = to[e] * width, p = from[e] * width; j < width; j++)
        out[o + j] += values[e] * b[p + j];
    }
    return out;
  };
  const [A, v, u, B, C] = [random(m, n), random(n), random(m), random(n, 16), random(m, 16)];
  const Ct = core.toDense(core.transpose(C));
  yield ["sparse × vector", () => core.matmul(S, v), () => times(rows, cols, m, v.data, 1)];
  yield ["vector × sparse", () => core.matmul(u, S), () => times(cols, rows, n, u.data, 1)];
  yield ["sparse × 16 columns", () => core.matmul(S, B), () => times(rows, cols, m, B.data, 16)];
  yield ["16 rows × sparse", () => core.matmul(Ct, S), () => times(cols, rows, n, C.data, 16)];
  yield [
    "sparseᵀ × 16 columns",
    () => core.matmul(core.transpose(S), C),
    () => times(cols, rows, n, C.data, 16),
  ];
  const scaled = (factors: Floats, at: (e: number) => number) => {
    const out = floats(values.length);
    for (let e = 0; e < out.length; e++) out[e] = values[e] * factors[at(e)];
    return [rows.slice(), cols.slice(), out];
  };
  const column = core.reshape(u, [m, 1]);
  const [first, own, byRow] = [() => 0, (e: number) => rows[e] * n + cols[e], (e: number) => rows[e]];
  yield ["sparse × number", () => core.mul(S, 2), () => scaled(v.data, first)];
  yield ["sparse ∘ dense", () => core.mul(S, A), () => scaled(A.data, own)];
  yield ["sparse ∘ column", () => core.mul(S, column), () => scaled(u.data, byRow)];
  yield [
    "dot of sparse and dense",
    () => core.dot(S, A),
    () => {
      let sum = 0;
      for (let e = 0; e < values.length; e++) sum += values[e] * A.data[rows[e] * n + cols[e]];
      return sum;
    },
  ];
  const addTo = (out: Floats) => {
    for (let e = 0; e < values.length; e++) out[rows[e] * n + cols[e]] += values[e];
    return out;
  };
  yield ["dense + sparse", () => core.add(A, S), () => addTo(A.data.slice())];
  yield ["sparse to dense", () => core.toDense(S), () => addTo(floats(m * n))];
  yield [
    "sparse + sparse",
    () => core.add(S, T),
    () => {
      const [p, q] = [S.positions, T.positions];
      const [positions, sums] = [new Float64Array(p.length + q.length), floats(p.length + q.length)];
      let length = 0;
      for (let i = 0, j = 0; i < p.length || j < q.length; length++) {
        const next = j === q.length || (i < p.length && p[i] < q[j]) ? p[i] : q[j];
        sums[length] =
          (i < p.length && p[i] === next ? values[i++] : 0) +
          (j < q.length && q[j] === next ? T.values[j++] : 0);
        positions[length] = next;
      }
      return [positions.slice(0, length), sums.slice(0, length)];
    },
  ];
  const totals = (lanes: Int32Array, length: number) => {
    const out = floats(length);
    for (let e = 0; e < values.length; e++) out[lanes[e]] += values[e];
    return out;
  };
  yield ["sum of sparse down", () => core.sum(S, 0), () => totals(cols, n)];
  yield ["sum of sparse along", () => core.sum(S, 1), () => totals(rows, m)];
  yield [
    "max of sparse along",
    () => core.max(S, 1),
    () => {
      const out = floats(m);
      for (let e = 0; e < values.length; e++) out[rows[e]] = Math.max(out[rows[e]], values[e]);
      return out;
    },
  ];
  yield [
    "sparse from entries",
    () => core.sparse(given),
    () =>
      Float64Array.from(given.rows)
        .map((row, e) => row * n + given.cols[e])
        .sort(),
  ];
}
