// The plain loops here work on index lists and single values: the structure, handled by hand.
import * as core from "@structured-arrays/core";
import { accumulate, eye, fill, oneElement } from "@structured-arrays/fill";
import {
  lookup,
  multiHot,
  oneCold,
  oneHot,
  oneHotBatch,
  scatter,
  vocabulary,
} from "@structured-arrays/onehot";
import { type Case, type Floats, loopOf, type Setting } from "./setting";

export function* oneHots({ m, n, floats, random, indices }: Setting): Generator<Case> {
  const classes = 4 * m;
  const ids = indices(m, classes);
  const [table, dy, out] = [random(classes, n), random(m, n), random(m, n)];
  const [X, kept] = [oneHot(ids, classes), core.resident(table)];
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
  yield ["oneHot × resident", () => core.matmul(X, kept, out), () => gather(out.data)];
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

export function* labels({ m, n, indices }: Setting): Generator<Case> {
  const ids = indices(m * n, n);
  const names = Array.from({ length: n }, (_, i) => `label ${i}`);
  const words = Array.from(ids, (id) => names[id]);
  yield ["oneHot", () => oneHot(ids, n), () => ids.slice()];
  const classesOf = () => {
    const classes = new Map<string, number>();
    for (let i = 0; i < n; i++) classes.set(names[i], i);
    return classes;
  };
  const encode = (classes: Map<string, number>) => {
    const out = new Int32Array(words.length);
    for (let i = 0; i < out.length; i++) out[i] = classes.get(words[i]) ?? -1;
    return out;
  };
  yield ["oneHotBatch", () => oneHotBatch(words, names), () => encode(classesOf())];
  yield [
    "vocabulary",
    () => vocabulary(words),
    () => {
      const counts = new Map<string, number>();
      for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
      return new Map([...counts].sort((a, b) => b[1] - a[1]).map(([word], i) => [word, i]));
    },
  ];
  const [known, classes, X] = [vocabulary(names), classesOf(), oneHot(ids, n)];
  yield ["encode", () => known.encode(words), () => encode(classes)];
  yield [
    "decode",
    () => known.decode(X),
    () => {
      const out = new Array<string>(ids.length);
      for (let i = 0; i < out.length; i++) out[i] = names[ids[i]];
      return out;
    },
  ];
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
  const shift = loopOf("x + 2");
  yield ["accumulate a fill", () => accumulate(O, F), () => shift(O.data, O.data, a)];
  const P = oneElement(2, [1, 1], [m, n], { dtype });
  yield [
    "dense + oneElement",
    () => core.add(A, P, O),
    () => {
      O.data.set(a);
      O.data[n + 1] += 2;
    },
  ];
  if (m * n < 10) yield ["accumulate a oneElement", () => accumulate(O, P)];
  yield ["fill to dense", () => core.toDense(F), () => floats(m * n).fill(2)];
}
