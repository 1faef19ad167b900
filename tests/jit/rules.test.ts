// The rules that make a compiled function safe to use in place of the function itself.
import {
  accumulate,
  add,
  all,
  allClose,
  any,
  dense,
  diagonal,
  dropout,
  exp,
  get,
  greater,
  inv,
  jit,
  map,
  matmul,
  mul,
  offset,
  randn,
  reshape,
  rowSparse,
  slice,
  sparse,
  sum,
  take,
  tanh,
  toArray,
  vmap,
  where,
} from "@structured-arrays/core";
import { fill } from "@structured-arrays/fill";
import { oneHot } from "@structured-arrays/onehot";
import { grad, sgd, stopGradient } from "@structured-arrays/projection/autodiff";
import { describe, expect, test, vi } from "vitest";

/** A compiled function, and how often the function itself has run. */
function counted(f) {
  const spy = vi.fn(f);
  return [jit(spy), () => spy.mock.calls.length];
}

const x = dense([1, 2]);
const large = (seed = 1) => randn([40, 50], { seed });

describe("the signature", () => {
  test("holds each array's kind, dtype and shape, but not its values or entries", () => {
    const [f, runs] = counted((a) => mul(a, 2));
    const entries = (rows) => sparse({ shape: [3, 3], rows, cols: rows, values: rows });
    const args = [
      x,
      dense([3, 4]),
      dense([1]),
      dense(Float32Array.of(1, 2)),
      fill(1, [2]),
      entries([1]),
      entries([0, 2]),
      x,
    ];
    for (const arg of args) expect(f(arg)).toEqual(mul(arg, 2));
    expect(runs()).toBe(5);
  });

  test("holds numbers, booleans, strings and functions by value", () => {
    const [f, runs] = counted((a, { k, how, g }) => (k === 0 || how === "skip" ? a : g(mul(a, k))));
    expect(f(x, { k: 0, how: "", g: exp })).toBe(x);
    expect(f(x, { k: 2, how: "skip", g: exp })).toBe(x);
    for (const g of [exp, tanh, exp])
      expect(toArray(f(x, { k: 2, how: "", g }))).toEqual(toArray(g(mul(x, 2))));
    expect(runs()).toBe(4);
  });

  test("holds the tree, with its keys and classes", () => {
    class Model {
      w = x;
      twice() {
        return mul(this.w, 2);
      }
    }
    const f = jit((model) => model.twice?.() ?? model.w ?? model.v);
    for (let i = 0; i < 2; i++) {
      expect([new Model(), { w: x }, { v: mul(x, 3) }].map((model) => toArray(f(model)))).toEqual([
        [2, 4],
        [1, 2],
        [3, 6],
      ]);
    }
  });

  test("holds an origin", () => {
    const f = jit((a) => get(a, [1]));
    expect([0, 1, 0, 1].map((origin) => f(offset(x, [origin])))).toEqual([2, 1, 2, 1]);
  });

  test("one array given twice does not stand for two", () => {
    const f = jit((a, b) => add(a, mul(b, 10)));
    f(x, x);
    expect(toArray(f(x, dense([0, 1])))).toEqual([1, 12]);
  });

  test("lists of numbers and typed arrays are live", () => {
    const [f, runs] = counted((a, indices) => mul(take(a, indices), indices.length));
    expect(
      [
        [0, 0],
        [1, 0],
      ].map((list) => toArray(f(x, list))),
    ).toEqual([
      [2, 2],
      [4, 2],
    ]);
    expect(
      [
        [0, 0],
        [1, 0],
      ].map((list) => toArray(f(x, Int32Array.from(list)))),
    ).toEqual([
      [2, 2],
      [4, 2],
    ]);
    expect(runs()).toBe(2);
    expect(() => f(x, [0, 2])).toThrow(expect.objectContaining({ code: "bounds" }));
  });

  test.each([
    ["take", (lists) => take(x, lists)],
    ["oneHot", (lists) => oneHot(lists, 2)],
    ["dense", (lists) => dense(lists)],
  ])("nested lists are live in %s", (_, use) => {
    const [f, runs] = counted(use);
    for (const first of [0, 1]) {
      const lists = [
        [first, 1, 0],
        [1 - first, 0, 0],
      ];
      expect(f(lists)).toEqual(use(lists));
    }
    expect(runs()).toBe(1);
  });

  test("many nested lists are live whole, in another order and one by one, and count by value once indexed", () => {
    const listsFrom = (seed: number) => toArray(randn([5, 4, 3], { seed })) as number[][][];
    const uses = (lists) => [
      dense(lists),
      dense(lists.toReversed()),
      dense(lists[2]),
      take(dense(lists[4][1]), [2]),
    ];
    const [[f, runs], g] = [counted(uses), jit((lists) => mul(x, lists[3][2][1]))];
    for (const lists of [1, 2, 3].map(listsFrom))
      expect([f(lists), g(lists)]).toEqual([uses(lists), mul(x, lists[3][2][1])]);
    expect(runs()).toBe(1);
    const ragged = listsFrom(4);
    ragged[1][1].pop();
    expect(() => f(ragged)).toThrow(expect.objectContaining({ code: "shape" }));
  });

  test("a list's methods see its numbers", () => {
    const f = jit((a, list) => list.reduce((total, k) => mul(total, k), a));
    expect([f(x, [2, 3]), f(x, [4, 5])].map((y) => toArray(y)[0])).toEqual([6, 20]);
  });

  test("a list that is indexed counts by value", () => {
    const f = jit((a, list) => (list[0] === 0 ? a : mul(a, list[1])));
    expect(
      [
        [0, 5],
        [1, 5],
        [1, 7],
        [0, 5],
      ].map((list) => toArray(f(x, list))[0]),
    ).toEqual([1, 5, 7, 1]);
  });

  test("a list of numbers is a tree of parameters, as it is without jit", () => {
    const [f, runs] = counted(grad(([a, b]) => mul(a, b)));
    expect([f([2, 3]), f([4, 5])]).toEqual([
      [3, 2],
      [5, 4],
    ]);
    expect(runs()).toBe(1);
  });

  test("a function whose signature keeps changing runs uncompiled, until one comes again", () => {
    const kinds = [];
    const f = jit((a, k) => kinds.push(a.kind) && mul(a, k));
    for (let k = 0; k < 100; k++) expect(toArray(f(x, k))).toEqual([k, 2 * k]);
    expect(kinds.filter((kind) => kind === "traced").length).toBeLessThan(10);
    for (let i = 0; i < 5; i++) f(x, 99);
    expect(kinds.slice(100)).toEqual(["traced"]);
  });
});

describe("a captured array", () => {
  test.each([
    ["small", () => dense([1, 2])],
    ["large", large],
  ])("is not stale after a step, if it is %s", (_, make) => {
    const [w, a] = [make(), make()];
    const f = (b) => [
      add(b, w),
      add(b, mul(w, 2)),
      mul(b, sum(w)),
      mul(
        b,
        get(
          w,
          w.shape.map(() => 0),
        ),
      ),
      tanh(w),
    ];
    const compiled = jit(f);
    for (let step = 0; step < 4; step++) {
      expect(compiled(a).map((y) => +sum(y).toPrecision(10))).toEqual(
        f(a).map((y) => +sum(y).toPrecision(10)),
      );
      sgd({ learningRate: 0.5 }).step(w, a);
    }
  });

  test("that is returned is each caller's own", () => {
    const f = jit(() => [dense([1, 2]), reshape(dense([3, 4]), [2, 1])]);
    for (let call = 0; call < 3; call++) {
      const results = f();
      expect(results.map((y) => [...y.data])).toEqual([
        [1, 2],
        [3, 4],
      ]);
      for (const y of results) y.data.fill(0);
    }
  });
});

test("results are not overwritten by later calls, and can be cloned", () => {
  const f = jit((a) => {
    const inner = tanh(mul(a, 2));
    return [reshape(inner, [-1]), matmul(inner, reshape(inner, [50, 40])), sum(inner, 0)];
  });
  const kept = [1, 2, 3, 4].map((seed) => f(large(seed)).map((y) => [y, structuredClone(y.data)]));
  for (const [y, copy] of kept.flat()) {
    expect(y.data).toEqual(copy);
    expect(y.data.buffer.byteLength).toBe(y.data.byteLength);
  }
});

test("a loop that was fused for dense operands yields to the verbs for others", () => {
  const pick = (rows) => sparse({ shape: [40, 40], rows, cols: rows, values: rows.map(() => 1) });
  const f = (s, a) => mul(tanh(matmul(s, a)), Infinity);
  const compiled = jit(f);
  compiled(pick([...Array(40).keys()]), large());
  const result = compiled(pick([3]), large());
  expect(result).toEqual(f(pick([3]), large()));
  expect(result.kind).toBe("rowSparse");
});

test("a gradient has the kind that it has without jit, however many entries the first call had", () => {
  const ofRows = (count: number) =>
    rowSparse({
      shape: [64, 40],
      rows: [...Array(count).keys()],
      values: new Float64Array(40 * count).fill(1),
    });
  const gradient = grad((w, a) => sum(mul(tanh(mul(w, w)), a)));
  const w = randn([64, 40], { seed: 1 });
  for (const counts of [
    [60, 2, 59, 3, 10],
    [2, 60, 10, 3, 59],
  ]) {
    const [compiled, runs] = counted(gradient);
    for (const count of counts) {
      const [actual, expected] = [compiled, gradient].map((f) => f(w, ofRows(count)));
      expect([actual.kind, allClose(actual, expected)]).toEqual([expected.kind, true]);
    }
    expect(runs()).toBeLessThanOrEqual(3);
  }
});

test("errors that depend on values are thrown by every call, even if the result is not used", () => {
  const f = jit((a) => inv(a) && sum(a));
  expect(f(diagonal([1, 2]))).toBe(3);
  expect(() => f(diagonal([1, 0]))).toThrow(expect.objectContaining({ code: "singular" }));
  expect(f(diagonal([1, 3]))).toBe(4);
});

test("the callback of map runs in every call", () => {
  let count = 0;
  const f = jit((a) => map(a, () => count++));
  expect([f(x), f(x)].map((y) => toArray(y))).toEqual([
    [0, 1],
    [2, 3],
  ]);
});

test("any and all give booleans", () => {
  const f = (a) => [any(a), all(greater(a, 1)), any(greater(a, 1), 0), all(slice(a, 0, 0, 0))];
  const compiled = jit(f);
  for (const a of [x, dense([0, 0]), dense([3, 4])]) expect(compiled(a)).toEqual(f(a));
});

test("it nests with itself and the other transformations", () => {
  const cube = jit((a) => mul(mul(a, a), a));
  const f = jit(vmap(grad(jit((a) => cube(a)))));
  expect([f(x), f(dense([3, 4]))].map((y) => toArray(y))).toEqual([
    [3, 12],
    [27, 48],
  ]);
});

describe("misuse", () => {
  let leaked: unknown;
  jit((a) => {
    leaked = a;
  })(x);

  test.each<[string, (a, tree, typed) => unknown, string]>([
    ["reading a value", (a) => toArray(a), "cannot read"],
    ["reading what a captured array gives", () => +sum(x), "not a number"],
    ["a value as a size", (a) => reshape(a, [sum(a)]), "not a number"],
    ["indexing a typed array", (_, __, typed) => typed[0], "cannot index"],
    [
      "assigning into a record",
      (a, tree) => Object.assign(tree, { w: exp(a) }),
      "assigned into arguments[1]",
    ],
    ["assigning into a typed array", (_, __, typed) => Object.assign(typed, [1]), "cannot assign"],
    ["a destination", () => exp(x, dense([0, 0])), "return a new one"],
    ["accumulate", () => accumulate(dense([0, 0]), x), "return a new one"],
    ["a step", (a) => sgd({ learningRate: 1 }).step(a, a), "writes in place"],
    ["a step of a captured array", () => sgd({ learningRate: 1 }).step(x, x), "write outside"],
    ["random numbers with no seed", () => randn([2]), "pass a seed"],
    ["dropout with no seed", (a) => dropout(a, 0.5), "pass a seed"],
    ["a test with if", (a) => (greater(sum(a), 0) ? a : x), "use where"],
    ["an async function", async (a) => a, "must not be async"],
    ["an array from an earlier trace", (a) => add(a, leaked), "outside the call"],
  ])("%s throws, and later calls work", (_, f, advice) => {
    const call = () => jit(f)(x, { w: x }, Int32Array.of(0));
    expect(call).toThrow(
      expect.objectContaining({ code: "autodiff", message: expect.stringContaining(advice) }),
    );
    expect(toArray(mul(x, 2))).toEqual([2, 4]);
  });

  test("a condition that is used, returned or stopped is no misuse", () => {
    const f = jit((a) => {
      stopGradient(greater(sum(a), 5));
      return [where(greater(sum(a), 0), a, 0), greater(sum(a), 1)];
    });
    f(x);
    const [chosen, isLarge] = f(dense([-1, -2]));
    expect([toArray(chosen), isLarge]).toEqual([[0, 0], 0]);
  });

  test("under vmap too, a test with if throws", () => {
    expect(() => vmap((a) => (greater(a, 0) ? a : 0))(x)).toThrow("use where");
  });
});

test("where WebAssembly is forbidden, it runs the function", async () => {
  vi.stubGlobal("WebAssembly", undefined);
  vi.resetModules();
  const core = await import("@structured-arrays/core");
  const f = vi.fn((a) => core.mul(a, 2));
  const compiled = core.jit(f);
  expect([compiled(x), compiled(x)].map((y) => toArray(y))).toEqual([
    [2, 4],
    [2, 4],
  ]);
  expect(f).toHaveBeenCalledTimes(2);
  vi.unstubAllGlobals();
});

test("a write to an array between two uses is refused, also where no verb sees it", () => {
  for (const size of [2, 5000]) {
    const reusing = jit((a) => {
      const buffer = dense(new Float64Array(size));
      const before = mul(sum(a), buffer);
      buffer.data[1] = 5;
      return add(before, buffer);
    });
    expect(() => reusing(x)).toThrow("cannot write to an array inside jit");
  }
});

test("an argument with private state is never taken for another", () => {
  class Gain {
    #factor: number;
    constructor(factor: number) {
      this.#factor = factor;
    }
    valueOf() {
      return this.#factor;
    }
  }
  const scaled = jit((a, gain) => mul(a, Number(gain)));
  for (const make of [(k) => new Gain(k), (k) => new Date(k)])
    expect([2, 3].map((k) => toArray(scaled(x, make(k))))).toEqual([
      [2, 4],
      [3, 6],
    ]);
});

test("the first call rounds as later ones do, so that a resumed run repeats exactly", () => {
  const gradient = jit(grad((a) => sum(tanh(matmul(exp(a), sum(a, 0))))));
  for (const size of [3, 40]) {
    const a = randn([size, size], { seed: 1, dtype: "float32" });
    expect(gradient(mul(a, 0.1)).data).toEqual(gradient(mul(a, 0.1)).data);
  }
});
