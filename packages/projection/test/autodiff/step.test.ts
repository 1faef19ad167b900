import {
  astype,
  dense,
  mul,
  randn,
  reshape,
  resident,
  rowSparse,
  sparse,
  sum,
  toArray,
  toDense,
} from "@structured-arrays/core";
import { type Tracer, withRunning } from "@structured-arrays/core/protocol";
import { zeros } from "@structured-arrays/fill";
import { adagrad, adam, grad, sgd, sparseAdam } from "@structured-arrays/projection/autodiff";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../../tests/support/errors";
import { expectEachClose } from "../../../../tests/support/values";

const copyOf = (x) => astype(x, x.dtype);

describe("adagrad", () => {
  test("divides by the root of the sum of squares, and resumes", () => {
    const w = dense([0, 0]);
    const first = adagrad({ learningRate: 0.5 });
    first.step(w, dense([3, 0]));
    adagrad({ learningRate: 0.5, state: first.state() }).step(w, dense([4, 0]));
    expectEachClose(w, dense([-0.9, 0]));
  });

  test.each([0, 0.1])("with decay %d, gives the same bits however the gradient is stored", (weightDecay) => {
    const shape = [700, 100];
    const rows = Array.from({ length: 200 }, (_, i) => 3 * i);
    const gradients = [
      rowSparse({ shape, rows, values: randn([20_000], { seed: 1 }).data }),
      sparse({ shape, rows: [3, 3, 9], cols: [0, 5, 1], values: [1, 2, 3] }),
    ];
    const [stored, whole] = [(g) => g, toDense].map((form) => {
      const [w, optimiser] = [resident(randn(shape, { seed: 2 })), adagrad({ weightDecay })];
      for (const g of gradients) optimiser.step(w, form(g));
      return w.data;
    });
    expect(stored.every((x, i) => x === whole[i])).toBe(true);
  });
});

describe.each(
  Object.entries({
    adam,
    sparseAdam,
    adagrad,
    sgd: (options) => sgd({ learningRate: 0.1, momentum: 0.9, ...options }),
  }),
)("%s", (_, make) => {
  test("takes each leaf's decay from a function", () => {
    const model = () => ({ w: dense([[2]]), inner: [dense([2]), 2] });
    const stepped = (weightDecay) => make({ weightDecay }).step(model(), model());
    const seen = [];
    const mixed = stepped((leaf, path) => {
      seen.push([path, leaf.shape]);
      return leaf.shape.length > 1 ? 0.5 : 0;
    });
    expect(seen).toEqual([
      [".w", [1, 1]],
      [".inner.0", [1]],
      [".inner.1", []],
    ]);
    expect(mixed).toEqual({ w: stepped(0.5).w, inner: stepped(0).inner });
    expectError(() => stepped(() => undefined), "bounds", "params.w");
  });

  test("refuses a second model, and changes neither", () => {
    const models = [() => ({ w: dense([1]), b: 1 }), () => ({ w: zeros([1]), b: 1 }), () => ({ w: 1, b: 1 })];
    for (const model of models) {
      const grads = { w: model().w.shape ? dense([1]) : 1, b: 1 };
      const optimiser = make();
      const first = optimiser.step(optimiser.step(model(), grads), grads);
      const [second, state] = [model(), optimiser.state()];
      expectError(() => optimiser.step(second, grads), "autodiff", "params.w");
      expect([second, optimiser.state()]).toEqual([model(), state]);
      expect(make({ state }).step(structuredClone(first), grads)).toEqual(optimiser.step(first, grads));
    }
  });

  test("knows its model through a new view, and beside a changed number", () => {
    const [w, optimiser] = [dense([1, 2]), make()];
    for (const b of [1, 5]) optimiser.step({ w: dense(w.data.subarray()), b }, { w: dense([1, 1]), b: 1 });
    expect(optimiser.state().step).toBe(2);
  });

  test("refuses a step that a transformation would miss", () => {
    const w = dense([1, 2]);
    const stepping = (leaf) =>
      grad((x) => {
        make().step(leaf ?? x, dense([1, 1]));
        return sum(mul(x, x));
      });
    for (const leaf of [undefined, w, reshape(w, [2])]) expectError(() => stepping(leaf)(w), "autodiff");
    expect(toArray(w)).toEqual([1, 2]);
    expect(toArray(stepping(copyOf(w))(w))).toEqual([2, 4]);
    const refusing = { checkWrite: () => dense([1], [2]) } as unknown as Tracer;
    expectError(() => withRunning([refusing], () => make().step(1, 1)), "shape");
  });

  test("refuses what it does not know", () => {
    expectError(() => make({ nesterov: true }), "format", "nesterov");
    expectError(() => make().step(dense([1]), dense([1]), 0.1), "dtype", "step(params, grads)");
  });
});

test.each(Object.entries({ adam, sparseAdam, adagrad }))(
  "%s takes bounded steps with an epsilon that is 0",
  (_, make) => {
    for (const length of [4, 100])
      for (const epsilon of [0, 1e-50]) {
        const gradient = dense(Float32Array.from({ length }, (_, i) => [0, 1e-30, 1e-42, 1][i % 4]));
        const { data } = make({ learningRate: 0.5, epsilon }).step(dense(new Float32Array(length)), gradient);
        expect(data.every((x) => x <= 0 && x > -0.501)).toBe(true);
        expect([data[0], data[3]]).toEqual([0, expect.closeTo(-0.5)]);
      }
  },
);

test("moments decay to zero, and do not stick at subnormal numbers", () => {
  for (const optimiser of [adam({ beta1: 0.6, beta2: 0.6 }), sgd({ learningRate: 1, momentum: 0.6 })]) {
    const w = dense(new Float32Array(64));
    for (let step = 0; step < 250; step++) optimiser.step(w, dense(new Float32Array(64).fill(+!step)));
    for (const moment of optimiser.state().leaves[""].moments) expect(moment.data[0]).toBe(0);
  }
});
