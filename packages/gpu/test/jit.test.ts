import * as core from "@structured-arrays/core";
import { fill, zeros } from "@structured-arrays/fill";
import { adam, customVjp, grad, sgd, valueAndGrad } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { describeEachTuning, describeOnGpu, device, sharedDevice } from "./adapter";
import { transformer } from "./transformer";
import { bools, expectClose, expectTwin, failure, floats, integers } from "./twins";

type AnyArray = core.AnyArray;
const { add, exp, jit, matmul, mean, mul, reshape, sub, sum, tanh, transpose } = core;
const KEEP = { keepDims: true };

/** The first call only traces, so the second is the one to check. */
function expectCompiled(
  f: (...xs: AnyArray[]) => AnyArray | number,
  operands: AnyArray[],
  tolerance?: number,
) {
  const compiled = jit(f);
  const twice = (...xs: AnyArray[]) => (xs[0].device ? [compiled(...xs), compiled(...xs)][1] : f(...xs));
  return expectTwin(twice, operands, `${f}`, tolerance);
}

describeEachTuning("compiled shaders", () => {
  test("of reductions join the elementwise calls around them", async () => {
    const normalised = (x: AnyArray, gain: AnyArray) => core.softmax(core.layerNorm(x, { gain }));
    await expectCompiled(normalised, [floats([5, 70]), floats([70])]);
    const columns = (x: AnyArray, y: AnyArray) => add(mul(mean(x, 1), core.max(y, 1)), core.min(x, 1));
    await expectCompiled(columns, [floats([2, 67, 5]), floats([2, 67, 5])]);
  });

  test("of products read and write their stacks where they lie", async () => {
    const heads = (x: AnyArray, from: number, width: number) =>
      transpose(reshape(core.slice(x, 2, from, from + 2 * width), [2, -1, 2, width]), [0, 2, 1, 3]);
    const scores = (width: number, order: number[]) => (x: AnyArray) =>
      transpose(matmul(heads(x, 0, width), transpose(heads(x, 2 * width, width), [0, 1, 3, 2])), order);
    await expectCompiled(scores(4, [0, 2, 1, 3]), [floats([2, 20, 16])]);
    await expectCompiled(scores(3, [0, 3, 1, 2]), [floats([2, 19, 13])]);
    await expectCompiled(scores(3, [1, 0, 3, 2]), [floats([2, 2, 12])]);
  });
});

describeOnGpu("jit", () => {
  test("joins broadcasts, transposed operands, constants, truths and integers", async () => {
    const masked = (x: AnyArray, row: AnyArray, column: AnyArray, mask: AnyArray) =>
      core.where(core.logicalAnd(mask, core.greater(x, row)), mul(x, fill(2, [5, 8])), sub(column, 1));
    await expectCompiled(masked, [transpose(floats([8, 5])), floats([8]), integers([5, 1]), bools([5, 8])]);
    const large = core.dense(Int32Array.of(2 ** 30, 2 ** 30 + 1, -7));
    const exact = await expectCompiled((a) => core.bitwiseAnd(sub(add(a, a), a), 3), [large]);
    expect(core.toArray(exact)).toEqual([0, 1, 1]);
  });

  test("keeps NaN in a maximum, a mean that a sum would overflow, and a row's value apart from a column's", async () => {
    await expectCompiled(
      (x) => core.neg(core.max(x, 1)),
      [core.dense(Float32Array.of(1, NaN, 2, 3), [2, 2])],
    );
    await expectCompiled((x) => core.neg(mean(x, 1)), [floats([2, 5], 2e38, 3e38)]);
    await expectCompiled((x) => add(sub(x, sum(x, 1)), sum(x, 1, KEEP)), [floats([4, 4])]);
  });

  test("splits a chain that needs more buffers than a shader may have", async () => {
    const operands = Array.from({ length: 11 }, () => floats([6]));
    await expectCompiled((...xs) => xs.reduce((total, x) => add(total, x)), operands);
  });

  test("multiplies a slice of a stack by one matrix", async () => {
    await expectCompiled((x, w) => matmul(core.slice(x, 1, 1), w), [floats([3, 21, 4]), floats([4, 20])]);
  });

  test("leaves structure to the verbs", async () => {
    const x = core.sparse({ shape: [2, 3], rows: [0], cols: [1], values: Float32Array.of(2) });
    const result = await expectCompiled((a, b) => mul(a, exp(mul(b, b))), [x, floats([2, 3])]);
    expect(result.kind).toBe("sparse");
    await expectCompiled((a) => add(mul(a, zeros([2])), 1), [core.dense(Float32Array.of(NaN, 1))]);
  });

  test("frees what it computes on the way, and nothing else", async () => {
    const captured = device.upload(floats([4, 4]));
    const doubled = customVjp(
      (x: AnyArray) => mul(x, x),
      (x: AnyArray) => ({ value: mul(x, x), pullback: (dy: AnyArray) => [mul(dy, add(x, x))] }),
    );
    const f = (x: AnyArray) => {
      const made = add(device.upload(2), device.upload({ data: Float32Array.of(1, 2, 3, 4), shape: [4] }));
      const scaled = device.scope(() => mul(reshape(x, [4, 4]), made));
      device.free(made);
      return tanh(matmul(scaled, transpose(captured)));
    };
    const x = device.upload(floats([16]));
    const custom = grad((y: AnyArray) => sum(doubled(tanh(y)))) as typeof f;
    const compiled = jit(f);
    const wanted = await device.download(device.scope(() => f(x)));
    const before = device.liveBuffers;
    const results = [compiled(x), compiled(x)];
    expect(device.liveBuffers).toBeLessThanOrEqual(before + 2);
    expectClose(await device.download(results[1]), wanted);
    const scoped = jit(custom);
    device.scope(() => void scoped(x));
    expectClose(await device.download(scoped(x)), await device.download(custom(x)));
  });

  test("reuses the buffers of a long chain", async () => {
    const x = device.upload(floats([4, 4]));
    let live = 0;
    const watch = (a: AnyArray) => {
      live = device.liveBuffers;
      return a;
    };
    const watched = customVjp(watch, (a: AnyArray) => ({ value: a, pullback: (dy: AnyArray) => [dy] }));
    const power = jit((a: AnyArray) =>
      watched(Array.from({ length: 30 }, () => a).reduce((p, q) => matmul(p, q))),
    );
    const before = device.liveBuffers;
    for (let call = 0; call < 2; call++) device.scope(() => void power(x));
    expect(live).toBeLessThanOrEqual(before + 2);
  });

  test("keeps the last good values when a step fails", async () => {
    const weights = device.upload(core.dense([1, 2]));
    const optimiser = sgd({ learningRate: 0.5 });
    const gradient = jit((w: AnyArray, ids: AnyArray) => mul(add(w, core.take(w, ids)), 0.5));
    const step = (...ids: number[]) =>
      device.scope(
        () =>
          void optimiser.step(weights, gradient(weights, device.upload(core.dense(Int32Array.from(ids))))),
      );
    step(0, 1);
    await device.finish();
    step(0, 2);
    await expect(device.finish()).rejects.toThrow(failure("bounds"));
    expect(core.toArray(await device.download(weights))).toEqual([0.5, 1]);
    step(0, 1);
    expect(core.toArray(await device.download(weights))).toEqual([0.25, 0.5]);
  });

  test("runs a transformer's step in a fraction of the dispatches", async () => {
    const { gpu, traffic } = await sharedDevice();
    const { params, loss } = transformer(24, 8, 16, 2);
    const [x, y] = [integers([3, 8], 0, 24), integers([3, 8], 0, 24)];
    const wanted = valueAndGrad(loss)(params, x, y).grad;
    const onDevice = core.mapTree((leaf: AnyArray) => gpu.upload(leaf), params) as typeof params;
    const compiled = jit(valueAndGrad(loss));
    const optimiser = adam({ learningRate: 0 });
    const dispatchesOf = async (gradient: typeof compiled) => {
      const before = traffic.dispatches;
      const { grad: gradients } = gpu.scope(() => {
        const result = gradient(onDevice, x, y);
        optimiser.step(onDevice, result.grad);
        return result;
      });
      const got = await Promise.all(core.leaves(gradients).map((leaf) => gpu.download(leaf as AnyArray)));
      for (const [i, leaf] of core.leaves(wanted).entries())
        expectClose(got[i], leaf as AnyArray, `leaf ${i}`);
      return traffic.dispatches - before;
    };
    await dispatchesOf(compiled);
    expect(await dispatchesOf(valueAndGrad(loss))).toBeGreaterThan(230);
    expect(await dispatchesOf(compiled)).toBeLessThanOrEqual(95);
  });
});
