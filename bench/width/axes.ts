import * as core from "@structured-arrays/core";
import type { Case, Floats, Setting } from "./setting";

type Fold = (out: Floats, a: Floats, m: number, n: number) => Floats;

const REDUCTIONS = {
  sum: ["0", "s + x"],
  mean: ["0", "s + x"],
  prod: ["1", "s * x"],
  max: ["-Infinity", "x > s ? x : s"],
  min: ["Infinity", "x < s ? x : s"],
};

/** Loops down the columns and along the rows, compiled from text so that the step is inlined in each. */
function foldsOf(start: string, step: string): Fold[] {
  return [
    `out.fill(${start}); for (let i = 0, p = 0; i < m; i++) for (let j = 0; j < n; j++) { const s = out[j], x = a[p++]; out[j] = ${step}; }`,
    `for (let i = 0, p = 0; i < m; i++) { let s = ${start}; for (let j = 0; j < n; j++) { const x = a[p++]; s = ${step}; } out[i] = s; }`,
  ].map((body) => new Function("out", "a", "m", "n", `${body} return out;`) as Fold);
}

export function* reductions({ m, n, floats, random }: Setting): Generator<Case> {
  // Values near 1 keep a long product from becoming subnormal.
  const A = core.add(core.mul(random(m, n), 1e-6), 1);
  const a = A.data as Floats;
  const one = floats(1);
  for (const [name, [start, step]] of Object.entries(REDUCTIONS)) {
    const [verb, [down, along]] = [core[name as keyof typeof REDUCTIONS], foldsOf(start, step)];
    yield [name, () => verb(A), () => along(one, a, 1, m * n)];
    yield [`${name} down`, () => verb(A, 0), () => down(floats(n), a, m, n)];
    yield [`${name} along`, () => verb(A, 1), () => along(floats(m), a, m, n)];
  }
  const squares = foldsOf("0", "s + x * x")[1];
  yield ["dot", () => core.dot(A, A), () => squares(one, a, 1, m * n)];
  yield ["norm", () => core.norm(A), () => squares(one, a, 1, m * n)];
  const X = random(m, n);
  const x = X.data;
  const argmax = (lanes: number, laneStep: number, length: number, step: number) => {
    const out = new Int32Array(lanes);
    for (let lane = 0; lane < lanes; lane++) {
      for (let i = 1, best = x[lane * laneStep]; i < length; i++) {
        if (x[lane * laneStep + i * step] <= best) continue;
        best = x[lane * laneStep + i * step];
        out[lane] = i;
      }
    }
    return out;
  };
  yield ["argmax", () => core.argmax(X), () => argmax(1, 0, m * n, 1)];
  yield ["argmax down", () => core.argmax(X, 0), () => argmax(n, 1, m, n)];
  yield ["argmax along", () => core.argmax(X, 1), () => argmax(m, n, n, 1)];
  yield [
    "cumsum down",
    () => core.cumsum(X, 0),
    () => {
      const out = x.slice();
      for (let p = n; p < out.length; p++) out[p] += out[p - n];
      return out;
    },
  ];
  yield [
    "cumsum along",
    () => core.cumsum(X, 1),
    () => {
      const out = floats(m * n);
      for (let i = 0, p = 0; i < m; i++) for (let j = 0, s = 0; j < n; j++, p++) out[p] = s += x[p];
      return out;
    },
  ];
}

export function* rearranging({ m, n, floats, random, indices }: Setting): Generator<Case> {
  const A = random(m, n);
  const a = A.data;
  /** Copies the given rows and columns, one element at a time. */
  const pick = (rows: Int32Array, cols: Int32Array) => {
    const out = floats(rows.length * cols.length);
    for (let i = 0, p = 0; i < rows.length; i++)
      for (let j = 0, start = rows[i] * n; j < cols.length; j++) out[p++] = a[start + cols[j]];
    return out;
  };
  const range = (length: number, period = length) => Int32Array.from({ length }, (_, i) => i % period);
  const [rows, cols, someRows, someCols, twiceRows, twiceCols] = [
    range(m),
    range(n),
    indices(m, m),
    indices(n, n),
    range(2 * m, m),
    range(2 * n, n),
  ];
  yield ["slice rows", () => core.slice(A, 0, 1), () => a.slice(n)];
  yield ["slice columns", () => core.slice(A, 1, 1), () => pick(rows, cols.subarray(1))];
  yield ["take rows", () => core.take(A, someRows, 0), () => pick(someRows, cols)];
  yield ["take columns", () => core.take(A, someCols, 1), () => pick(rows, someCols)];
  yield ["concat rows", () => core.concat([A, A], 0), () => pick(twiceRows, cols)];
  yield ["concat columns", () => core.concat([A, A], 1), () => pick(rows, twiceCols)];
  yield [
    "stack last",
    () => core.stack([A, A], 2),
    () => {
      const out = floats(2 * a.length);
      for (let p = 0; p < a.length; p++) out[2 * p] = out[2 * p + 1] = a[p];
      return out;
    },
  ];
  const first = core.slice(A, 0, 0, 1);
  const zeroRows = new Int32Array(m);
  yield ["broadcastTo", () => core.broadcastTo(first, [m, n]), () => pick(zeroRows, cols)];
  yield [
    "transpose to dense",
    () => core.toDense(core.transpose(A)),
    () => {
      const out = floats(m * n);
      for (let j = 0, p = 0; j < n; j++) for (let i = 0; i < m; i++) out[p++] = a[i * n + j];
      return out;
    },
  ];
  yield [
    "scatterAdd rows",
    () => core.scatterAdd(A, someRows, 0, m),
    () => {
      const out = floats(m * n);
      for (let i = 0, p = 0; i < m; i++)
        for (let j = 0, start = someRows[i] * n; j < n; j++) out[start + j] += a[p++];
      return out;
    },
  ];
  const nested = core.toArray(A) as number[][];
  yield [
    "toArray",
    () => core.toArray(A),
    () =>
      Array.from(rows, (i) => {
        const list = new Array(n);
        for (let j = 0; j < n; j++) list[j] = a[i * n + j];
        return list;
      }),
  ];
  yield [
    "dense from lists",
    () => core.dense(nested, { dtype: A.dtype }),
    () => {
      const out = floats(m * n);
      for (let i = 0, p = 0; i < m; i++) for (let j = 0; j < n; j++) out[p++] = nested[i][j];
      return out;
    },
  ];
  yield [
    "rand",
    () => core.rand([m, n], { seed: 1, dtype: A.dtype as "float32" }),
    () => {
      const out = floats(m * n);
      for (let p = 0; p < out.length; p++) out[p] = Math.random();
      return out;
    },
  ];
}

/** Each axis of an array whose middle axis is short. */
export function* rank3({ m, n, floats, random, indices }: Setting): Generator<Case> {
  const shape = m > n ? [m >> 1, 2, n] : [m, 2, n >> 1];
  const X = random(...shape);
  const x = X.data;
  for (const [axis, length] of shape.entries()) {
    const inner = shape.slice(axis + 1).reduce((a, b) => a * b, 1);
    const outer = x.length / length / inner;
    yield [
      `sum on axis ${axis} of 3`,
      () => core.sum(X, axis),
      () => {
        const out = floats(outer * inner);
        for (let i = 0, p = 0; i < outer; i++)
          for (let k = 0; k < length; k++) for (let j = i * inner; j < (i + 1) * inner; j++) out[j] += x[p++];
        return out;
      },
    ];
    const picks = indices(length, length);
    yield [
      `take on axis ${axis} of 3`,
      () => core.take(X, picks, axis),
      () => {
        const out = floats(x.length);
        for (let i = 0, p = 0; i < outer; i++)
          for (let k = 0; k < length; k++)
            for (let j = 0, start = (i * length + picks[k]) * inner; j < inner; j++) out[p++] = x[start + j];
        return out;
      },
    ];
    const [Y, O] = [random(...shape.with(axis, 1)), random(...shape)];
    yield [
      `add across axis ${axis} of 3`,
      () => core.add(X, Y, O),
      () => {
        for (let i = 0, p = 0; i < outer; i++)
          for (let k = 0; k < length; k++)
            for (let j = i * inner; j < (i + 1) * inner; j++, p++) O.data[p] = x[p] + Y.data[j];
      },
    ];
  }
  for (const axes of [
    [0, 2, 1],
    [1, 0, 2],
    [2, 1, 0],
  ]) {
    const [a, b, c] = axes.map((axis) => shape[axis]);
    const [aStep, bStep, cStep] = axes.map((axis) => [2 * shape[2], shape[2], 1][axis]);
    yield [
      `transpose to ${axes.join("")}`,
      () => core.transpose(X, axes),
      () => {
        const out = floats(x.length);
        for (let i = 0, p = 0; i < a; i++)
          for (let j = 0; j < b; j++)
            for (let k = 0; k < c; k++) out[p++] = x[i * aStep + j * bStep + k * cStep];
        return out;
      },
    ];
  }
}
