// The plain loops here work on coordinate lists and index lists: the structure, handled by hand.
import * as core from "@structured-arrays/core";
import { eye, fill, oneElement } from "@structured-arrays/fill";
import { lookup, multiHot, oneCold, oneHot, scatter } from "@structured-arrays/onehot";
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

export function* oneHots({ m, n, floats, random, indices }: Setting): Generator<Case> {
  const classes = 4 * m;
  const ids = indices(m, classes);
  const [table, dy, out] = [random(classes, n), random(m, n), random(m, n)];
  const [X, home] = [oneHot(ids, classes), core.resident(table)];
  const gather = (to: Floats) => {
    for (let i = 0, p = 0; i < m; i++)
      for (let j = 0, start = ids[i] * n; j < n; j++) to[p++] = table.data[start + j];
    return to;
  };
  const scatterRows = () => {
    const sums = floats(classes * n);
    for (let i = 0, p = 0; i < m; i++)
      for (let j = 0, start = ids[i] * n; j < n; j++) sums[start + j] += dy.data[p++];
    return sums;
  };
  yield ["oneHot × table", () => core.matmul(X, table), () => gather(floats(m * n))];
  yield ["oneHot × resident", () => core.matmul(X, home, out), () => gather(out.data)];
  yield ["lookup", () => lookup(X, table, out), () => gather(out.data)];
  yield ["oneHotᵀ × rows", () => core.matmul(core.transpose(X), dy), scatterRows];
  yield ["scatter", () => scatter(X, dy), scatterRows];
  const [wide, columns] = [random(n, classes), random(n, m)];
  yield [
    "table × oneHotᵀ",
    () => core.matmul(wide, core.transpose(X)),
    () => {
      const to = floats(n * m);
      for (let j = 0, p = 0; j < n; j++)
        for (let i = 0; i < m; i++) to[p++] = wide.data[j * classes + ids[i]];
      return to;
    },
  ];
  yield [
    "columns × oneHot",
    () => core.matmul(columns, X),
    () => {
      const sums = floats(n * classes);
      for (let j = 0, p = 0; j < n; j++)
        for (let i = 0; i < m; i++) sums[j * classes + ids[i]] += columns.data[p++];
      return sums;
    },
  ];
  const G = core.matmul(core.transpose(X), dy) as core.RowSparse;
  yield [
    "accumulate rowSparse",
    () => core.accumulate(table, G, 1e-9),
    () => {
      for (let i = 0, p = 0; i < G.rows.length; i++)
        for (let j = 0, start = G.rows[i] * n; j < n; j++) table.data[start + j] += 1e-9 * G.values[p++];
    },
  ];

  const [labels, guesses] = [indices(m * n, 10), indices(m * n, 10)];
  const [Y, Z] = [oneHot(labels, 10), oneHot(guesses, 10)];
  yield [
    "class counts",
    () => core.sum(Y, 0),
    () => {
      const counts = new Int32Array(10);
      for (let i = 0; i < labels.length; i++) counts[labels[i]]++;
      return counts;
    },
  ];
  yield [
    "confusion matrix",
    () => core.matmul(core.transpose(Y), Z),
    () => {
      const counts = new Int32Array(100);
      for (let i = 0; i < labels.length; i++) counts[10 * labels[i] + guesses[i]]++;
      return counts;
    },
  ];
  yield ["argmax of oneHot", () => core.argmax(Y, 1), () => labels.slice()];
  yield ["slice of oneHot", () => core.slice(Y, 0, 1), () => labels.slice(1)];
  yield [
    "oneHot to dense",
    () => core.toDense(Y),
    () => {
      const bytes = new Uint8Array(10 * labels.length);
      for (let i = 0; i < labels.length; i++) bytes[10 * i + labels[i]] = 1;
      return bytes;
    },
  ];
  yield [
    "oneCold",
    () => oneCold(dy),
    () =>
      Array.from(ids, (_, i) => {
        let best = 0;
        for (let j = 1; j < n; j++) if (dy.data[i * n + j] > dy.data[i * n + best]) best = j;
        return best;
      }),
  ];
  const bags = Array.from(ids, () => indices(n, 1000));
  yield ["multiHot", () => multiHot(bags, 1000), () => bags.map((bag) => bag.slice().sort())];
}

export function* fills({ m, n, floats, random, dtype }: Setting): Generator<Case> {
  const [A, O] = [random(m, n), random(m, n)];
  const a = A.data;
  const [F, G, I, E] = [
    fill(2, [m, n], { dtype }),
    fill(2, [n, 1], { dtype }),
    eye(n, n, { dtype }),
    oneElement(2, [1], [n], { dtype }),
  ];
  yield [
    "dense + fill",
    () => core.add(A, F, O),
    () => {
      for (let p = 0; p < a.length; p++) O.data[p] = a[p] + 2;
    },
  ];
  yield [
    "dense × fill",
    () => core.matmul(A, G),
    () => {
      const out = floats(m);
      for (let i = 0, p = 0; i < m; i++) {
        let sum = 0;
        for (let j = 0; j < n; j++) sum += a[p++];
        out[i] = 2 * sum;
      }
      return out;
    },
  ];
  yield ["dense × eye", () => core.matmul(A, I), () => a.slice()];
  yield [
    "dense × oneElement",
    () => core.matmul(A, E),
    () => {
      const out = floats(m);
      for (let i = 0; i < m; i++) out[i] = 2 * a[i * n + 1];
      return out;
    },
  ];
  yield ["fill to dense", () => core.toDense(F), () => floats(m * n).fill(2)];
}
