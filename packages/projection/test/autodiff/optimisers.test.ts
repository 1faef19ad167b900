import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import {
  type AnyArray,
  add,
  dense,
  diagonal,
  get,
  matmul,
  mul,
  norm,
  offset,
  reshape,
  resident,
  rowSparse,
  softmaxCrossEntropy,
  sub,
  sum,
  tanh,
  toArray,
  toDense,
  transpose,
} from "@structured-arrays/core";
import { load, save } from "@structured-arrays/core/io";
import { fill, oneElement, zeros } from "@structured-arrays/fill";
import { oneHot } from "@structured-arrays/onehot";
import { noTangent, projectTo, zeroTangent } from "@structured-arrays/projection";
import {
  adam,
  clipByGlobalNorm,
  globalNorm,
  grad,
  sgd,
  sparseAdam,
} from "@structured-arrays/projection/autodiff";
import { svector } from "@structured-arrays/static";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../../tests/support/errors";
import { expectEachClose } from "../../../../tests/support/values";
import { everyKind, positive, retyped, values, varying } from "../helpers";

const methods = {
  sgd: (more = {}) => sgd({ learningRate: 0.1, ...more }),
  momentum: (more = {}) => sgd({ learningRate: 0.1, momentum: 0.9, weightDecay: 0.01, ...more }),
  adam: (more = {}) => adam({ learningRate: 0.1, weightDecay: 0.01, ...more }),
};

describe("the formulas", () => {
  const run = (optimiser, gradients: number[]) => gradients.reduce((p, g) => optimiser.step(p, g), 1);
  test("momentum and weight decay", () => {
    // v = 2 + 0.5·1, p = 0.75; v = 0.9·2.5 + 1 + 0.5·0.75.
    expect(run(sgd({ learningRate: 0.1, momentum: 0.9, weightDecay: 0.5 }), [2, 1])).toBeCloseTo(0.3875, 12);
  });
  test("decoupled weight decay", () => {
    expect(run(adam({ learningRate: 0.1, weightDecay: 0.5 }), [7])).toBeCloseTo(0.85, 8);
  });
  test("a schedule counts steps from 0", () => {
    expect(run(sgd({ learningRate: (step) => 10 ** step }), [1, 1, 1])).toBe(-110);
  });
  test.each([
    [adam, -0.167006],
    [sparseAdam, -0.1],
  ])("a row that the gradient leaves out", (make, expected) => {
    const w = dense([0, 0]);
    const optimiser = make({ learningRate: 0.1 });
    optimiser.step(w, dense([1, 1]));
    optimiser.step(w, rowSparse({ shape: [2], rows: [0], values: [1] }));
    expectEachClose(w, [-0.2, expected], 1e-6);
  });
  test("sparseAdam moves whole rows, which are columns in the Julia layout", () => {
    const moved = (gradient: AnyArray) => {
      const optimiser = sparseAdam({ learningRate: 0.1 });
      const w = optimiser.step(zeros([2, 2]), fill(1, [2, 2]));
      return values(optimiser.step(w, gradient)).map((x) => +(x < -0.11));
    };
    expect(moved(oneElement(1, [1, 0], [2, 2]))).toEqual([0, 0, 1, 1]);
    expect(moved(transpose(rowSparse({ shape: [2, 2], rows: [1], values: [1, 1] })))).toEqual([0, 1, 0, 1]);
    expect(moved(zeroTangent)).toEqual([0, 0, 0, 0]);
  });
});

describe.each(Object.keys(methods))("%s", (name) => {
  test.each(["float64", "float32", "int32"])(
    "gives the dense result for each kind of %s leaf and of gradient",
    (dtype) => {
      for (const [kind, make] of Object.entries(varying)) {
        let param = retyped(dtype === "int32" ? mul(make(7, 1), 3) : make(7, 1), dtype);
        const project = projectTo(param);
        let twin = dense(Float64Array.from(values(param)), [7, 7]);
        const [optimiser, reference] = [methods[name](), methods[name]()];
        const before = param;
        for (const gradient of Object.values(everyKind)) {
          param = optimiser.step(param, gradient(7, 2));
          twin = reference.step(twin, toDense(project(gradient(7, 2))));
          expectEachClose(param, twin, dtype === "float32" ? 1e-5 : 1e-12);
        }
        const isLazy = before.family && kind !== "static";
        expect(param.kind, kind).toBe(isLazy ? "dense" : before.kind);
        if (dtype !== "int32") expect(param === before, kind).toBe(!isLazy);
      }
    },
  );
  test("a tied leaf gets one update, by the sum of its gradients", () => {
    const [w, twin] = [positive([2, 3]), positive([2, 3])];
    const [a, b, c] = [1, 2, 3].map((seed) => sub(positive([2, 3], seed), 1));
    const [optimiser, reference] = [methods[name](), methods[name]()];
    for (let i = 0; i < 3; i++) {
      optimiser.step([w, w, transpose(w), reshape(w, [6])], [a, b, transpose(c), reshape(a, [6])]);
      reference.step(twin, add(add(a, b), add(c, a)));
    }
    expectEachClose(w, twin);
  });
  test("resumes from saved state", () => {
    const start = () => ({ w: positive([3, 3]), layers: [diagonal([1, 2]), 0.5] });
    const gradient = grad((p) => mul(norm(p.w), mul(sum(p.layers[0]), p.layers[1])));
    const train = (optimiser, params) => [0, 1, 2].reduce((p) => optimiser.step(p, gradient(p)), params);
    const learningRate = (step: number) => 0.1 / (1 + step);
    const first = methods[name]({ learningRate });
    const middle = train(first, start());
    const saved = load(save({ params: middle, state: first.state() }));
    const state = first.state();
    const expected = train(first, middle);
    expect(train(methods[name]({ learningRate, state: saved.state }), saved.params)).toEqual(expected);
    expect(methods[name]({ state }).state()).toEqual(saved.state);
  });
});

describe("leaves", () => {
  test("the tree itself comes back if every leaf is writable", () => {
    const params = {
      w: dense([1]),
      v: [svector([1])],
      x: offset(dense([1]), [5]),
      bare: { shape: [1], data: Float32Array.of(1) },
    };
    expect(sgd({ learningRate: 1 }).step(params, { w: 1, v: [2], x: 3, bare: 4 })).toBe(params);
    expect([params.w.data[0], params.v[0].data[0], get(params.x, [5]), params.bare.data[0]]).toEqual([
      0, -1, -2, -3,
    ]);
  });
  test("other leaves are replaced in a copy of the tree, each on its own", () => {
    const bias = zeros([1], { dtype: "float32" });
    const params = { a: bias, b: bias, gain: 1, d: diagonal(fill(1, [1])) };
    const next = sgd({ learningRate: 1 }).step(params, { a: 1, b: 2, gain: 1, d: 4 });
    expect(next).toEqual({
      a: dense(Float32Array.of(-1)),
      b: dense(Float32Array.of(-2)),
      gain: 0,
      d: diagonal([-3]),
    });
    expect(params.a).toBe(bias);
  });
  test("noTangent freezes a leaf or a branch, and zeroTangent lets it decay", () => {
    const params = { frozen: [dense([1])], idle: dense([1]), mask: oneHot(0, 2), name: "net" };
    sgd({ learningRate: 1, weightDecay: 0.5 }).step(params, {
      frozen: noTangent,
      idle: zeroTangent,
      mask: dense([1, 1]),
      name: noTangent,
    });
    expect([params.frozen[0], params.idle, params.mask].map(values)).toEqual([[1], [0.5], [1, 0]]);
  });
  test("leaves that came through postMessage move as their originals do", () => {
    const params = Object.values(varying).map((make) => make(2, 1));
    const grads = params.map(() => positive([2, 2]));
    const clones = methods.sgd().step(structuredClone(params), grads);
    expect(clones.map(values)).toEqual(methods.sgd().step(params, grads).map(values));
  });
  test("a gradient may be another leaf", () => {
    const [a, b] = [dense([1]), dense([10])];
    sgd({ learningRate: 1 }).step([a, b], [b, a]);
    expect([a, b].map(values)).toEqual([[-9], [9]]);
  });
});

describe("bad input", () => {
  test("is refused before any write", () => {
    const optimiser = adam();
    const params = { a: dense([1]), b: dense([1, 2]) };
    optimiser.step(params, zeroTangent);
    const state = optimiser.state();
    expectError(() => optimiser.step(params, { a: 1, b: dense([1, 2, 3]) }), "shape");
    expectError(() => optimiser.step(params, { a: 1 }), "shape");
    expectError(() => optimiser.step(params, { a: 1, b: "1" }), "dtype");
    expectError(
      () => optimiser.step({ ...params, b: dense([1]) }, { a: 1, b: 1 }),
      "shape",
      /params\.b is \[1\]/,
    );
    expectError(() => grad((x) => optimiser.step(params, { a: 1, b: x }).a)(params.b), "autodiff");
    expect([toArray(params.a), optimiser.state()]).toEqual([[1], state]);
  });
  test("settings are checked", () => {
    expectError(() => sgd({}), "bounds", /learningRate is undefined/);
    expectError(() => adam({ lr: 0.1 }), "format", /no option lr/);
    expectError(() => adam({ beta1: 1 }), "bounds");
    expectError(() => sgd({ learningRate: () => Number.NaN }).step(1, 1), "bounds");
    const other = methods.momentum();
    other.step(1, 1);
    for (const state of [other.state(), {}, null, { step: 0 }]) expectError(() => adam({ state }), "format");
    expectError(() => clipByGlobalNorm([1], -1), "bounds");
  });
});

describe("clipping", () => {
  const grads = {
    table: rowSparse({ shape: [1e9, 2], rows: [7], values: [3, 0] }),
    gain: 4,
    mask: noTangent,
  };
  test("scales every leaf by one factor, and keeps its structure", () => {
    const clipped = clipByGlobalNorm(grads, 1);
    expect([clipped.table.kind, clipped.mask]).toEqual(["rowSparse", noTangent]);
    expectEachClose(dense([...clipped.table.values, clipped.gain]), [0.6, 0, 0.8]);
  });
  test("leaves small gradients as they are", () => {
    expect(clipByGlobalNorm(grads, 5)).toEqual(grads);
    expect(clipByGlobalNorm([0], 1)).toEqual([0]);
  });
  test("the norm does not overflow", () => {
    expectEachClose(globalNorm([dense([3e200]), offset(dense([4e200]), [1])]), 5e200);
  });
});

test("SGD on a table of a million rows allocates nothing like it, and memory stays flat", () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const memory = () => process.memoryUsage().heapUsed + process.memoryUsage().external;
  const V = 1_000_000;
  const params = {
    table: resident(zeros([V, 64], { dtype: "float32" })),
    w: retyped(positive([64, 8]), "float32"),
  };
  const optimiser = sgd({ learningRate: 0.1 });
  const target = oneHot([0, 1, 2, 3], 8);
  const loss = (p: typeof params, i: number) =>
    softmaxCrossEntropy(matmul(tanh(matmul(oneHot([i, i + 1, 7, V - 1], V), p.table)), p.w), target);
  const train = (steps: number) => {
    for (let i = 0; i < steps; i++) optimiser.step(params, grad((p) => loss(p, i))(params));
  };
  collect();
  const start = memory();
  train(1);
  expect(memory() - start).toBeLessThan(params.table.data.byteLength / 4);
  train(1000);
  collect();
  const warm = memory();
  train(10_000);
  collect();
  collect();
  expect(memory() - warm).toBeLessThan(2e6);
  expect(loss(params, 0)).toBeLessThan(Math.log(8));
});
