import * as core from "@structured-arrays/core";
import { oneHot } from "@structured-arrays/onehot";
import { grad, hessian, jacobian, jvp } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { describeOnGpu, device } from "./adapter";
import { expectTwin, failure, floats, integers } from "./twins";

type AnyArray = core.AnyArray;
type Loss = (x: AnyArray) => AnyArray | number;
const { add, dot, matmul, mul, sum, take, tanh, transpose, vmap } = core;

const LOSSES: Loss[] = [
  (x) => sum(tanh(matmul(x, transpose(x)))),
  (x) => core.softmaxCrossEntropy(mul(x, x), oneHot([0, 2, 1], 4), { labelSmoothing: 0.1 }),
  (x) => add(core.norm(take(x, [2, 0, 2])), core.prod(core.slice(x, 1, 1, 3))),
  (x) => dot(core.softmax(x), core.cumsum(core.exp(x), 1)),
  (x) => mul(core.get(x, [1, 2]), sum(core.max(core.sigmoid(x), 0))),
  (x) => core.mean(core.pow(matmul(oneHot([1, 1], 3), core.concat([x, x], 1)), 3)),
  (x) => core.trace(matmul(core.diagonal(core.diag(x)), core.upper(core.slice(x, 1, 1)))),
];

const gradient = (f: Loss) => (x: AnyArray) => grad(f)(x) as AnyArray;
const along = (f: Loss, v: AnyArray) => (x: AnyArray) => jvp(f, [x], [v]).tangent as AnyArray;

describeOnGpu("transformations nest", () => {
  test.each(LOSSES.map((f, i) => [i, f] as const))("on loss %i", async (_, f) => {
    const nestings: Record<string, (x: AnyArray, v: AnyArray, xs: AnyArray) => AnyArray | number> = {
      jvp: (x, v) => along(f, v)(x),
      "jvp of grad": (x, v) => along(gradient(f), v)(x),
      "grad of jvp": (x, v) => gradient(along(f, v))(x),
      "grad of grad": (x, v) => gradient((y) => dot(gradient(f)(y), v))(x),
      vmap: (_, __, xs) => vmap(f)(xs),
      "vmap of grad": (_, __, xs) => vmap(gradient(f))(xs),
      "vmap of jvp": (x, _, xs) => vmap((v: AnyArray) => along(f, v)(x))(xs),
      "jit of grad": (x, v) => {
        const compiled = core.jit(gradient(f));
        return add(compiled(x), compiled(v));
      },
      "grad of vmap": (_, __, xs) => gradient((ys) => sum(vmap(f)(ys)))(xs),
    };
    for (const [name, nesting] of Object.entries(nestings))
      await expectTwin(nesting, [floats([3, 4]), floats([3, 4]), floats([2, 3, 4])], name, 1e-4);
  });

  test("in Jacobians and Hessians", async () => {
    const [f] = LOSSES;
    await expectTwin((x) => hessian(f)(x) as AnyArray, [floats([3, 4])], "hessian", 1e-4);
    for (const mode of ["forward", "reverse"] as const)
      await expectTwin((x) => jacobian(tanh, { mode })(x) as AnyArray, [floats([3, 4])], mode);
  });

  test("with random numbers, whose seed may be traced", async () => {
    const seeds = core.dense(Int32Array.of(3, 4));
    const f = (x: AnyArray, seed: AnyArray) => sum(tanh(core.dropout(x, 0.5, { seed })));
    const compiled = core.jit((x: AnyArray, seed: AnyArray) => grad(f)(x, seed) as AnyArray);
    await expectTwin((x) => vmap(f, { axes: [null, 0] })(x, seeds), [floats([5, 6])]);
    await expectTwin((x) => add(compiled(x, seeds), compiled(x, core.neg(seeds))), [floats([5, 6])]);
    const drawn = core.categorical(device.upload(core.dense([[0, NaN]])), { seed: 1 });
    await expect(device.download(drawn)).rejects.toThrow(failure("bounds", "in categorical"));
  });

  test("with a batch of indices", async () => {
    const f = (table: AnyArray, ids: AnyArray) => sum(tanh(take(table, ids)));
    const perItem = (table: AnyArray, ids: AnyArray) => grad(f)(table, ids) as AnyArray;
    await expectTwin(vmap(perItem), [floats([2, 5, 3]), integers([2, 4], 0, 5)]);
    await expectTwin(vmap(perItem, { axes: [null, 0] }), [floats([5, 3]), integers([2, 4], 0, 5)]);
  });
});
