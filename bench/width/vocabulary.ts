// The verbs of the everyday vocabulary that are not elementwise, along each axis of a matrix.
import * as core from "@structured-arrays/core";
import type { Case, Setting } from "./setting";

/**
 * A plain loop, compiled from its text so that it is a function of its own. It sees the `m × n` elements `a`, their
 * type `T`, and a second operand `b`.
 */
function plain(body: string, { data, shape }: core.Dense, b?: unknown): () => unknown {
  const loop = new Function("a", "m", "n", "T", "b", body);
  return () => loop(data, shape[0], shape[1], data.constructor, b);
}

/** The loops of a fold with the running value `s` and the element `x`: over all, down the columns and along the rows. */
function folds(type: string, start: string, step: string, finish = "s", stop = "false"): string[] {
  const run = (count: string) =>
    `let s = ${start}; for (let p = first, end = first + ${count}; p < end; p++) { const x = a[p]; s = ${step}; if (${stop}) break; }`;
  return [
    `const first = 0; ${run("a.length")} return ${finish};`,
    `const out = new ${type}(n).fill(${start});
     for (let i = 0, p = 0; i < m; i++) for (let j = 0; j < n; j++) { const s = out[j], x = a[p++]; out[j] = ${step}; }
     for (let j = 0; j < n; j++) { const s = out[j]; out[j] = ${finish}; } return out;`,
    `const out = new ${type}(m);
     for (let i = 0, first = 0; i < m; i++, first += n) { ${run("n")} out[i] = ${finish}; } return out;`,
  ];
}

/** The loops over each lane, whose element `k` is `a[first + k * step]`: over all, down and along. */
function lanes(setup: string, body: string): string[] {
  const each = (count: string, length: string, first: string, step: string) =>
    `const count = ${count}, length = ${length}, step = ${step}; ${setup};
     for (let lane = 0; lane < count; lane++) { const first = ${first}; ${body} } return out;`;
  return [each("1", "m * n", "0", "1"), each("n", "m", "lane", "n"), each("m", "n", "lane * n", "1")];
}

const overLane = (step: string) =>
  `for (let k = 0, p = first; k < length; k++, p += step) { const x = a[p]; ${step} }`;
const MEAN = `let mean = 0; ${overLane("mean += x")} mean /= length;`;
const VARIANCE = `${MEAN} let v = 0; ${overLane("v += (x - mean) * (x - mean)")} v /= length;`;
const TOP = `let top = -Infinity; ${overLane("if (x > top) top = x")}`;
const EXPS = `${TOP} let s = 0; ${overLane("s += Math.exp(x - top)")}`;
const [EACH, ONE_EACH] = ["const out = new T(a.length)", "const out = new T(count)"];

type Along = (x: core.Dense, axis: number | undefined) => unknown;

function* onAxes(name: string, verb: Along, x: core.Dense, loops: string[], from = 0): Generator<Case> {
  for (let i = from; i < 3; i++)
    yield [name + ["", " down", " along"][i], () => verb(x, [undefined, 0, 1][i]), plain(loops[i], x)];
}

export function* statistics({ m, n, dtype, random }: Setting): Generator<Case> {
  const A = core.sub(random(m, n), 0.5) as core.Dense;
  for (const type of [dtype, "int32", "bool"] as const) {
    const [none, every, some] = [1, -1, 0].map(
      (limit) => core.astype(core.greater(A, limit), type) as core.Dense,
    );
    yield* onAxes(`any of ${type}`, core.any, none, folds("Uint8Array", "0", "x !== 0 ? 1 : s", "s", "s"));
    yield* onAxes(`all of ${type}`, core.all, every, folds("Uint8Array", "1", "x === 0 ? 0 : s", "s", "!s"));
    yield* onAxes(
      `countNonzero of ${type}`,
      core.countNonzero,
      some,
      folds("Int32Array", "0", "s + (x !== 0)"),
    );
  }
  for (const [ord, ...steps] of [
    [1, "s + Math.abs(x)"],
    [2, "s + x * x", "Math.sqrt(s)"],
    [Infinity, "Math.abs(x) > s ? Math.abs(x) : s"],
  ] as [number, string, string?][])
    yield* onAxes(`norm ${ord}`, (x, axis) => core.norm(x, { axis, ord }), A, folds("T", "0", ...steps));
  yield* onAxes("variance", core.variance, A, lanes(ONE_EACH, `${VARIANCE} out[lane] = v;`));
  yield* onAxes("std", core.std, A, lanes(ONE_EACH, `${VARIANCE} out[lane] = Math.sqrt(v);`));
  yield* onAxes("logsumexp", core.logsumexp, A, lanes(ONE_EACH, `${EXPS} out[lane] = top + Math.log(s);`));
  const softmax = `${TOP} let s = 0; ${overLane("s += out[p] = Math.exp(x - top)")} ${overLane("out[p] /= s")}`;
  yield* onAxes("softmax", core.softmax, A, lanes(EACH, softmax), 1);
  const logSoftmax = `${EXPS} s = top + Math.log(s); ${overLane("out[p] = x - s")}`;
  yield* onAxes("logSoftmax", core.logSoftmax, A, lanes(EACH, logSoftmax), 1);
  const layerNorm = `${VARIANCE} v = 1 / Math.sqrt(v + 1e-5); ${overLane("out[p] = (x - mean) * v")}`;
  yield* onAxes("layerNorm", (x) => core.layerNorm(x), A, lanes(EACH, layerNorm), 2);
  const rmsNorm = `let v = 0; ${overLane("v += x * x")} v = 1 / Math.sqrt(v / length + 1e-5); ${overLane("out[p] = x * v")}`;
  yield* onAxes("rmsNorm", (x) => core.rmsNorm(x), A, lanes(EACH, rmsNorm), 2);
  const nearOne = core.add(core.mul(A, 1e-6), 1) as core.Dense;
  const cumprod = lanes(EACH, `let s = 1; ${overLane("out[p] = s *= x")}`);
  cumprod[1] =
    "const out = a.slice(); for (let p = n; p < out.length; p++) out[p] *= out[p - n]; return out;";
  yield* onAxes("cumprod", core.cumprod, nearOne, cumprod);
}

export function* searching({ m, n, random, indices }: Setting): Generator<Case> {
  const A = random(m, n);
  const lane = "const out = new T(a.length), copy = new T(length)";
  const sort = `${overLane("copy[k] = x")} copy.sort(); ${overLane("out[p] = copy[k]")}`;
  yield* onAxes("sort", (x, axis) => core.sort(x, axis), A, lanes(lane, sort), 1);
  const order = "const out = new Int32Array(a.length), order = new Int32Array(length)";
  const argsort = `${overLane("order[k] = k")} order.sort((i, j) => a[first + i * step] - a[first + j * step]); ${overLane("out[p] = order[k]")}`;
  yield* onAxes("argsort", (x, axis) => core.argsort(x, axis), A, lanes(order, argsort), 1);
  const topTwo = `let u = -Infinity, v = u, i = 0, j = 0;
    ${overLane("if (x > u) { v = u; j = i; u = x; i = k; } else if (x > v) { v = x; j = k; }")}
    out[0][2 * lane] = u; out[0][2 * lane + 1] = v; out[1][2 * lane] = i; out[1][2 * lane + 1] = j;`;
  const tops = "const out = [new T(2 * count), new Int32Array(2 * count)]";
  yield* onAxes("topK", (x, axis) => core.topK(x, 2, axis), A, lanes(tops, topTwo), 1);
  const few = core.floor(core.mul(A, 100)) as core.Dense;
  const unique = `const seen = new Map(), out = new Int32Array(a.length), counts = [];
    for (let p = 0; p < a.length; p++) {
      let id = seen.get(a[p]);
      if (id === undefined) { seen.set(a[p], id = counts.length); counts.push(0); }
      counts[out[p] = id]++;
    } return out;`;
  yield ["unique", () => core.unique(few), plain(unique, few)];
  const set = [3, 14, 15, 92, 65, 35, 89, 79];
  const isin =
    "const out = new Uint8Array(a.length); for (let p = 0; p < a.length; p++) out[p] = b.has(a[p]); return out;";
  yield ["isin", () => core.isin(few, set), plain(isin, few, new Set(set))];
  const mask = core.greater(A, 0.5) as core.Dense;
  const nonzero = `let count = 0; for (let p = 0; p < a.length; p++) count += a[p];
    const rows = new Int32Array(count), columns = new Int32Array(count);
    for (let i = 0, p = 0, k = 0; i < m; i++) for (let j = 0; j < n; j++) if (a[p++]) { rows[k] = i; columns[k++] = j; }
    return [rows, columns];`;
  yield ["nonzero", () => core.nonzero(mask), plain(nonzero, mask)];
  const edges = core.sort(random(100)) as core.Dense;
  const search = `const out = new Int32Array(a.length);
    for (let p = 0; p < a.length; p++) {
      let low = 0, high = b.length;
      while (low < high) { const middle = (low + high) >> 1; if (b[middle] < a[p]) low = middle + 1; else high = middle; }
      out[p] = low;
    } return out;`;
  yield ["searchsorted", () => core.searchsorted(edges, A), plain(search, A, edges.data)];
  for (const [axis, source] of ["b[p] * n + j", "i * n + b[p]"].entries()) {
    const picks = core.dense(indices(m * n, A.shape[axis]), [m, n]);
    const loop = plain(gathering("m", "n", `a[${source}]`), A, picks.data);
    yield [`takeAlongAxis ${axis}`, () => core.takeAlongAxis(A, picks, axis), loop];
  }
}

/** The loop that fills element `p`, at row `i` and column `j`, of a new matrix. */
function gathering(rows: string, columns: string, element: string): string {
  return `const rows = ${rows}, columns = ${columns}, out = new T(rows * columns);
    for (let i = 0, p = 0; i < rows; i++) for (let j = 0; j < columns; j++, p++) out[p] = ${element}; return out;`;
}

export function* moving({ m, n, dtype, random }: Setting): Generator<Case> {
  for (const type of [dtype, "bool"] as const) {
    const A = core.astype(random(m, n), type) as core.Dense;
    const cases: [name: string, () => unknown, ...Parameters<typeof gathering>][] = [
      ["flip", () => core.flip(A), "1", "m * n", "a[columns - 1 - j]"],
      ["flip down", () => core.flip(A, 0), "m", "n", "a[(m - 1 - i) * n + j]"],
      ["flip along", () => core.flip(A, 1), "m", "n", "a[i * n + n - 1 - j]"],
      ["slice by 2 down", () => core.slice(A, 0, 0, m, 2), "(m + 1) >> 1", "n", "a[2 * i * n + j]"],
      ["slice by 2 along", () => core.slice(A, 1, 0, n, 2), "m", "(n + 1) >> 1", "a[i * n + 2 * j]"],
      ["roll down", () => core.roll(A, 1, 0), "m", "n", "a[(i ? i - 1 : m - 1) * n + j]"],
      ["roll along", () => core.roll(A, 1, 1), "m", "n", "a[j ? p - 1 : p + n - 1]"],
      ["repeat down", () => core.repeat(A, 2, 0), "2 * m", "n", "a[(i >> 1) * n + j]"],
      ["repeat along", () => core.repeat(A, 2, 1), "1", "2 * m * n", "a[j >> 1]"],
      ["tile down", () => core.tile(A, [2, 1]), "2", "m * n", "a[j]"],
      ["tile along", () => core.tile(A, [1, 2]), "2 * m", "n", "a[(i >> 1) * n + j]"],
      [
        "pad",
        () => core.pad(A, Array(2).fill([1, 1])),
        "m + 2",
        "n + 2",
        "i && j && i <= m && j <= n ? a[(i - 1) * n + j - 1] : 0",
      ],
      ["triu", () => core.triu(A), "m", "n", "j >= i ? a[p] : 0"],
      ["tril", () => core.tril(A), "m", "n", "j <= i ? a[p] : 0"],
      ["diff down", () => core.diff(A, 0), "1", "(m - 1) * n", "a[j + n] - a[j]"],
      ["diff along", () => core.diff(A, 1), "m", "n - 1", "a[p + i + 1] - a[p + i]"],
    ];
    for (const [name, call, ...loop] of cases)
      yield [`${name} of ${type}`, call, plain(gathering(...loop), A)];
  }
  const A = random(m, n);
  const parts = `const part = new T(length); ${overLane("part[k] = x")} out.push(part);`;
  yield* onAxes(
    "unstack",
    (x, axis) => core.unstack(x, 1 - (axis as number)),
    A,
    lanes("const out = []", parts),
    1,
  );
  const halves = `const half = n >> 1, left = new T(m * half), right = new T(m * (n - half));
    for (let i = 0, p = 0, l = 0, r = 0; i < m; i++) {
      for (let j = 0; j < half; j++) left[l++] = a[p++];
      for (let j = half; j < n; j++) right[r++] = a[p++];
    } return [left, right];`;
  yield ["split", () => core.split(A, [n >> 1, n - (n >> 1)], 1), plain(halves, A)];
}

export function* making({ m, n, dtype, random }: Setting): Generator<Case> {
  const A = random(m, n);
  const [u, v, size, seed] = [random(m), random(n), m * n, 1];
  const flat = (element: string, type = "T") =>
    plain(gathering("1", "m * n", element).replace("new T", `new ${type}`), A);
  yield ["arange", () => core.arange(size), flat("j", "Int32Array")];
  yield ["linspace", () => core.linspace(0, 1, size, { dtype }), flat("j / (columns - 1)")];
  yield ["randint", () => core.randint(0, 100, [m, n], { seed }), flat("Math.random() * 100", "Int32Array")];
  yield ["dropout", () => core.dropout(A, 0.5, { seed }), flat("Math.random() < 0.5 ? 0 : 2 * a[p]")];
  const shuffle = `const out = new Int32Array(a.length);
    for (let i = 0; i < out.length; i++) { const j = (Math.random() * (i + 1)) | 0; out[i] = out[j]; out[j] = i; } return out;`;
  yield ["permutation", () => core.permutation(size, { seed }), plain(shuffle, A)];
  const draw = `${TOP} let s = 0; ${overLane("sums[k] = s += Math.exp(x - top)")}
    s *= Math.random(); let k = 0; while (sums[k] < s) k++; out[lane] = k;`;
  const draws = lanes("const out = new Int32Array(count), sums = new Float64Array(length)", draw);
  yield ["categorical", () => core.categorical(A, { seed }), plain(draws[2], A)];
  const pair = [u.data, v.data];
  yield [
    "outer",
    () => core.outer(u, v),
    plain(`const [u, v] = b; ${gathering("m", "n", "u[i] * v[j]")}`, A, pair),
  ];
  const grids = ["u[i]", "v[j]"].map((element) =>
    plain(`const [u, v] = b; ${gathering("m", "n", element)}`, A, pair),
  );
  yield ["meshgrid", () => core.meshgrid([u, v], { indexing: "ij" }), () => grids.map((grid) => grid())];
  const logistic = `let s = 0; for (let p = 0; p < a.length; p++) { const x = a[p]; s += Math.max(x, 0) - x * x + Math.log1p(Math.exp(-Math.abs(x))); } return s / a.length;`;
  yield ["sigmoidCrossEntropy", () => core.sigmoidCrossEntropy(A, A), plain(logistic, A)];
}
