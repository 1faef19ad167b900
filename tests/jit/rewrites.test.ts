// The rewrites of a recorded graph change no answer, and leave each result its own memory.
import * as core from "@structured-arrays/core";
import { sizeOf } from "@structured-arrays/core/protocol";
import { grad, jvp, vjp } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { chooser } from "../support/kinds";

const { jit, matmul, mul, randn, reshape, slice, sum, tanh, transpose } = core;

/** Calls `f` and its compiled form on each list of arguments. The first call only traces. */
function expectSameCompiled(f, calls, label = ""): void {
  const compiled = jit(f);
  for (const args of calls) {
    const [actual, expected] = [compiled, f].map((g) => core.leaves(g(...args)));
    expect(actual.map(({ kind, dtype, shape }) => [kind, dtype, shape])).toEqual(
      expected.map(({ kind, dtype, shape }) => [kind, dtype, shape]),
    );
    for (const [i, y] of expected.entries()) {
      const tolerance = (y.dtype === "float32" ? 1e-4 : 1e-11) * (1 + core.max(core.abs(y)));
      expect(core.max(core.abs(core.sub(actual[i], y))), label).toBeLessThan(tolerance);
    }
  }
}

const randomCalls = (shapes, dtype = "float32") =>
  [1, 2, 3].map((call) => shapes.map((shape, i) => randn(shape, { seed: [call, i], dtype })));

test("equal results of repeated calls do not share memory", () => {
  const f = jit((a) => [tanh(a), tanh(a), reshape(tanh(a), [-1]), mul(tanh(a), tanh(a))]);
  for (const [a] of randomCalls([[40, 50]])) expect(new Set(f(a).map((y) => y.data.buffer)).size).toBe(4);
});

test("derivatives share no memory with each other or with an argument", () => {
  const f = jit((x, y) => [
    ...grad(([a, b]) => sum(mul(core.add(a, b), y)))([x, x]),
    ...vjp((a) => core.add(a, 1), x).pullback(y),
    jvp((a) => a, [x], [y]).tangent,
  ]);
  for (const args of randomCalls([
    [40, 50],
    [40, 50],
  ]))
    expect(new Set([...args, ...f(...args)].map(({ data }) => data.buffer)).size).toBe(6);
});

test("calls that differ only in the sign of a zero are not merged", () => {
  const f = jit((a) => core.add(core.div(1, mul(a, 0)), core.neg(core.div(1, mul(a, -0)))));
  for (let call = 0; call < 2; call++)
    expect(core.min(f(core.dense(new Float64Array(5000).fill(1))))).toBe(Infinity);
});

test("products of stacks take slices, reshapes and transposes in any order", () => {
  for (let seed = 0; seed < 40; seed++) {
    const r = chooser(seed);
    const order = (rank: number) => [...core.permutation(rank, { seed: r.unit() }).data];
    /** The shape of an argument, and how an array of the `wanted` shape is cut from it. */
    const cutTo = (wanted: number[]) => {
      const axes = order(wanted.length);
      const stored = axes.map((_, axis) => wanted[axes.indexOf(axis)]);
      const joined = [...stored.slice(0, -2), sizeOf(stored, stored.length - 2)];
      const [axis, start] = [r.below(joined.length), r.below(4)];
      const cut = (x) => transpose(reshape(slice(x, axis, start, start + joined[axis]), stored), axes);
      return { shape: joined.with(axis, joined[axis] + 3), cut };
    };
    const [m, n, k] = [r.pick([13, 16, 260]), r.pick([9, 32]), r.pick([19, 24])];
    const a = cutTo([...r.pick([[2, 3], [1, 3], [3]]), m, k]);
    const b = cutTo([2, r.pick([1, 3]), k, n]);
    const [first, second] = [order(4), order(4)];
    const f = (x, y) => transpose(transpose(matmul(a.cut(x), b.cut(tanh(y))), first), second);
    const form = seed % 2 ? f : (x, y) => grad(([p, q]) => sum(core.square(f(p, q))))([x, y]);
    expectSameCompiled(form, randomCalls([a.shape, b.shape], r.pick(["float32", "float64"])), `seed ${seed}`);
  }
});

test("attention over heads has the gradient that it has without jit", () => {
  const heads = (x) => transpose(reshape(x, [2, 21, 3, -1]), [0, 2, 1, 3]);
  const loss = (x) => {
    const [q, k, v] = core.split(tanh(x), 3, -1).map(heads);
    return sum(core.square(transpose(core.attention(q, k, v, { causal: true }), [0, 2, 1, 3])));
  };
  expectSameCompiled(grad(loss), randomCalls([[2, 21, 99]]));
});

test("a large graph network follows changes to its adjacency's values", () => {
  const [nodes, count] = [4200, 70_000];
  const [rows, cols] = [1, 2].map((seed) => core.randint(0, nodes, [count], { seed }).data);
  const adjacency = core.sparse({
    shape: [nodes, nodes],
    rows,
    cols,
    values: randn([count], { seed: 3 }).data,
  });
  const known = core.randint(0, nodes, [600], { seed: 4 });
  const forward = (x, w) => matmul(adjacency, tanh(matmul(adjacency, matmul(x, w))));
  const loss = (w, x) => core.mean(core.square(core.take(forward(x, w), known)));
  const compiled = jit(grad(loss));
  const [[w, x], [direction]] = randomCalls(
    [
      [5, 16],
      [nodes, 5],
    ],
    "float64",
  );
  for (let call = 0; call < 5; call++) {
    if (call === 3) adjacency.values.fill(0.5, 0, count / 2);
    const [above, below] = [1e-6, -1e-6].map((h) => loss(core.add(w, mul(direction, h)), x));
    expect(core.dot(compiled(w, x), direction)).toBeCloseTo((above - below) / 2e-6, 4);
  }
});

test("rows that a loss does not read add nothing to the gradient, even if they are NaN", () => {
  const kept = Int32Array.from({ length: 90 }, (_, row) => row + 10);
  const gradient = grad((w, x) => sum(core.take(tanh(matmul(x, w)), kept)));
  const calls = randomCalls([
    [8, 32],
    [100, 8],
  ]);
  calls[2][1].data[0] = Number.NaN;
  expectSameCompiled(gradient, calls);
});

test("sums over a middle axis join the loop over rows", () => {
  const f = (a, b) => {
    const terms = mul(tanh(a), b);
    return [sum(terms, 1), core.mean(reshape(terms, [-1, 10, 33]), 1), sum(terms, -1)];
  };
  expectSameCompiled(
    f,
    randomCalls([
      [500, 7, 33],
      [500, 1, 33],
    ]),
  );
});

test("composites that keep their own pass, and extremes of rows, follow their operand", () => {
  const f = (a) => {
    const b = core.neg(a);
    const [largest, least] = [core.max(b, -1), core.min(b, -1)];
    return [
      largest,
      least,
      core.diff(b),
      core.roll(b, 3, 1),
      core.roll(a, 0, 0),
      core.countNonzero(core.isnan(b)),
      core.any(core.isnan(b)),
    ];
  };
  const compiled = jit(f);
  for (const [call, [a]] of randomCalls([[150, 35]]).entries()) {
    if (call === 2) for (const position of [0, 40, 104]) a.data[position] = Number.NaN;
    expect(compiled(a)).toEqual(f(a));
  }
});

test("a broadcast addend of any kind joins a loop", () => {
  const distances = (x, centres) => sum(core.square(core.sub(core.expandDims(x, 1), centres)), -1);
  const calls = randomCalls([
    [50, 20],
    [3, 20],
  ]).map(([x, { data }], call) => [x, core.rowSparse({ shape: [6, 20], rows: [5, call, 3], values: data })]);
  expectSameCompiled(distances, calls);
});

test("weights that many products read are up to date in every call", () => {
  const [[captured]] = randomCalls([[64, 64]]);
  const unrolled = (w, x) =>
    [1, 2, 3, 4].reduce((h) => tanh(matmul(mul(matmul(h, w), 0.02), transpose(captured))), x);
  const f = (w, x) => [grad((p) => sum(unrolled(p, x)))(w), transpose(w)];
  const compiled = jit(f);
  for (const [w, x] of randomCalls([
    [64, 64],
    [5, 64],
  ])) {
    const [[gradient, view], [expected]] = [compiled(w, x), f(w, x)];
    expect(core.norm(core.sub(gradient, expected))).toBeLessThan(1e-4 * core.norm(expected));
    expect(view.parent.data).toBe(w.data);
    core.accumulate(captured, w, 0.1);
  }
});

test.each(["float32", "float64"])(
  "many short %s rows are gathered and summed back by changing indices",
  (dtype) => {
    const springs = grad((x, i, j) =>
      sum(core.square(core.norm(core.sub(core.take(x, i), core.take(x, j)), { axis: 1 }))),
    );
    // With 2 distinct indices the sums are long, and with 700 some rows get nothing.
    const calls = randomCalls([[700, 3]], dtype).map(([x], call) => [
      x,
      ...[1, 2].map((end) => core.randint(0, [700, 2, 350][call], [901], { seed: [call, end] })),
    ]);
    expectSameCompiled(springs, calls);
    const [compiled, [x, i, j]] = [jit(springs), calls[0]];
    expect([...compiled(x, i, j).rows].sort()).toEqual([...springs(x, i, j).rows].sort());
    for (const [position, index] of [
      [900, 700],
      [3, -1],
    ]) {
      const wrong = core.dense(i.data.with(position, index));
      expect(() => compiled(x, wrong, j)).toThrow(expect.objectContaining({ code: "bounds" }));
    }
  },
);

test.each(["float32", "float64"])("long %s formulas of rows keep their rare cases", (dtype) => {
  const f = (x, y) =>
    grad((p) => sum(mul(core.geluTanh(tanh(mul(p, y))), core.exp(core.neg(core.square(p))))))(x);
  const calls = randomCalls([[9, 37], [37]], dtype);
  for (const [position, value] of [
    [0, 9],
    [36, -27],
    [200, 300],
  ])
    calls[1][0].data[position] = value;
  expectSameCompiled(f, calls);
});

test.each([17, 1366, 2049])("lengths of %i items may be zero, tiny or huge", (count) => {
  const f = (x) => core.norm(mul(x, 2), { axis: 1 });
  const compiled = jit(f);
  for (const [call, [x]] of randomCalls([[count, 3]], "float64").entries()) {
    x.data.fill([0, 1e-200, 1e200][call], 3 * (count - 1 - call), 3 * (count - call));
    expect(core.allClose(compiled(x), f(x), { atol: 0, rtol: 1e-14 })).toBe(true);
  }
});

test("chains of verbs on transposes and on long vectors are single loops with the same kinds", () => {
  const chain = (a, b) => core.geluTanh(core.add(mul(a, b), core.exp(core.neg(core.square(a)))));
  const ofTransposes = (a, b) => [chain(transpose(a), transpose(b)), transpose(chain(transpose(a), 2))];
  expectSameCompiled(
    ofTransposes,
    randomCalls([
      [35, 60],
      [35, 60],
    ]),
  );
  for (const length of [150, 3006, 1031]) expectSameCompiled(chain, randomCalls([[length], [1]]));
});
