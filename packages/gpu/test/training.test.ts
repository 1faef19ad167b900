import * as core from "@structured-arrays/core";
import { oneElement, oneElementLike, ones, zeros } from "@structured-arrays/fill";
import { oneHot } from "@structured-arrays/onehot";
import { projectTo } from "@structured-arrays/projection";
import {
  adagrad,
  adam,
  clipByGlobalNorm,
  grad,
  sgd,
  sparseAdam,
  valueAndGrad,
} from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { describeOnGpu, device, sharedDevice } from "./adapter";
import { expectClose, expectTwin, floats, indices, matrices } from "./twins";

type AnyArray = core.AnyArray;
const { add, get, matmul, mul, reshape, softmaxCrossEntropy, sum, tanh, transpose } = core;

const [WORDS, WIDTH, CONTEXT, HIDDEN, BATCH] = [40, 4, 2, 12, 16];
const initial = () => [
  floats([WORDS, WIDTH]),
  floats([CONTEXT * WIDTH, HIDDEN]),
  zeros([HIDDEN], { dtype: "float32" }),
  floats([HIDDEN, WORDS]),
];
const batch = () =>
  [oneHot(indices(BATCH * CONTEXT, WORDS), WORDS), oneHot(indices(BATCH, WORDS), WORDS)] as const;
const lossAndGrad = valueAndGrad(([table, w, bias, output]: AnyArray[], x: AnyArray, y: AnyArray) => {
  const hidden = tanh(add(matmul(reshape(matmul(x, table), [BATCH, -1]), w), bias));
  return softmaxCrossEntropy(matmul(hidden, output), y);
});

const OPTIMISERS = {
  sgd: () => sgd({ learningRate: 0.1 }),
  momentum: () => sgd({ learningRate: 0.1, momentum: 0.9, weightDecay: 0.01 }),
  adam: () => adam({ learningRate: 0.01, weightDecay: 0.1 }),
  adagrad: () => adagrad({ learningRate: 0.01 }),
  sparseAdam: () => sparseAdam({ learningRate: 0.01 }),
};

describeOnGpu("gradients", () => {
  const losses: ((x: AnyArray) => AnyArray | number)[] = [
    (x) => sum(x),
    (x) => add(mul(get(x, [1, 2]), get(x, [0, 0])), core.mean(x)),
    (x) => add(get(x, [1, 2]), add(get(x, [1, 2]), get(x, [3, 0]))),
    (x) => core.norm(matmul(x, transpose(x))),
    (x) => add(core.prod(x), sum(core.prod(core.slice(x, 1, 1), 1))),
    (x) => core.dot(tanh(core.slice(x, 1, 1)), core.slice(x, 1, 0, -1)),
    (x) => sum(core.max(core.exp(x), 1)),
    (x) => core.dot(core.softmax(x), core.logSoftmax(core.sigmoid(x))),
    (x) => sum(core.div(core.relu(x), core.sqrt(add(core.pow(x, 2), 1)))),
    (x) => sum(core.log(add(core.abs(core.take(x, [0, 2, 2], 1)), 1))),
    (x) => core.norm(core.concat([core.slice(x, 0, 1, 3), core.cumsum(x, 0)])),
    (x) => sum(core.where(core.greater(x, 0.1), mul(x, x), core.maximum(x, -0.3))),
    (x) => core.trace(matmul(core.upper(x), core.symmetric(x))),
    (x) => core.norm(core.kron(x, core.diagonal(core.diag(x)))),
    (x) => sum(matmul(oneHot([0, 1, 1], 4), x)),
    (x) => sum(tanh(matmul(x, oneHot([0, 1, 1], 4, { axis: 0 })))),
  ];
  test.each([
    "dense",
    "transposed",
    "sparse",
    "rowSparse",
    "columnSparse",
    "diagonal",
    "upper",
    "symmetric",
    "fill",
  ])("in a %s primal", async (name) => {
    for (const f of losses) await expectTwin((x) => grad(f)(x) as AnyArray, [matrices(4, 4)[name]], `${f}`);
  });

  test("a projection keeps the primal's structure and device", async () => {
    for (const [name, primal] of Object.entries(matrices(4, 4))) {
      if (primal.dtype === "bool") continue;
      const tangent = floats([4, 4]);
      const projected = await expectTwin((x) => projectTo(x)(tangent) as AnyArray, [primal], name);
      expect(projected.kind, name).toBe((projectTo(primal)(tangent) as AnyArray).kind);
    }
  });

  test("a constant may be overwritten inside f", async () => {
    const f = (w: AnyArray, constant: AnyArray) => {
      const buffer = mul(constant, 1);
      const use = () => add(sum(matmul(buffer, w)), sum(matmul(transpose(buffer), w)));
      const before = add(use(), use());
      mul(buffer, 3, buffer);
      const total = add(before, use());
      core.accumulate(buffer, constant);
      return total;
    };
    await expectTwin((w, constant) => grad(f)(w, constant) as AnyArray, [floats([4]), floats([4, 4])]);
  });

  test("a table that is looked up twice has a rowSparse gradient", async () => {
    const f = (table: AnyArray) => sum(mul(matmul(oneHot([9, 2], 50), table), core.take(table, [2, 30])));
    expect((await expectTwin((table) => grad(f)(table) as AnyArray, [floats([50, 3])])).kind).toBe(
      "rowSparse",
    );
  });

  test("the gradient of get is a oneElement on the device, and adding it moves no array", async () => {
    const { gpu, traffic } = await sharedDevice();
    const host = floats([100, 100]);
    const x = gpu.upload(host);
    traffic.bytesWritten = 0;
    const plain = grad((y: AnyArray) => get(y, [3, 4]))(x) as AnyArray;
    const scaled = grad((y: AnyArray) => core.exp(get(y, [3, 4])))(x) as AnyArray;
    const withFill = add(gpu.upload(ones([100, 100])), plain);
    for (const g of [plain, scaled, oneElementLike(x, 1, [0, 0])]) {
      expect(g.kind).toBe("oneElement");
      expect(g.device).toBe(gpu);
    }
    const total = add(add(x, withFill), scaled);
    await gpu.finish();
    expect(traffic.readbacks).toBe(0);
    expect(traffic.bytesWritten).toBeLessThan(4000);
    const slope = Math.exp(get(host, [3, 4]));
    expectClose(await gpu.download(total), add(add(host, 1), oneElement(1 + slope, [3, 4], [100, 100])));
    const back = await gpu.download(scaled);
    expect(back).toMatchObject({ kind: "oneElement", index: [3, 4] });
    expect(back.family).toBe(oneElement(1, [0], [1]).family);
  });
});

describeOnGpu("optimisers", () => {
  test.each(Object.entries(OPTIMISERS))("%s takes a gradient of any kind", async (_, make) => {
    for (const width of [3, 4]) {
      let host: AnyArray = floats([4, width]);
      let param: AnyArray = device.upload(host);
      const [onHost, onDevice] = [make(), make()];
      for (const [name, gradient] of Object.entries(matrices(4, width))) {
        host = onHost.step(host, gradient);
        param = device.scope(() => onDevice.step(param, device.upload(gradient)));
        expectClose(await device.download(param), host, name);
      }
    }
  });

  test.each(Object.entries(OPTIMISERS))("twenty steps of %s give the CPU's losses", async (_, make) => {
    let host = initial() as AnyArray[];
    let params = host.map((x) => device.upload(x)) as AnyArray[];
    const [onHost, onDevice] = [make(), make()];
    for (let step = 0; step < 20; step++) {
      const [x, y] = batch();
      const wanted = lossAndGrad(host, x, y);
      host = onHost.step(host, clipByGlobalNorm(wanted.grad, 2));
      let loss: AnyArray | number;
      [params, loss] = device.scope(() => {
        const found = lossAndGrad(params, x, y);
        expect((found.grad[0] as AnyArray).kind).toBe("rowSparse");
        return [onDevice.step(params, clipByGlobalNorm(found.grad, 2)), found.value] as const;
      });
      expectClose(await device.read(loss), wanted.value, `step ${step}`);
    }
  });

  test("a thousand steps make no new buffer, read nothing, and submit once each", async () => {
    const { gpu, traffic } = await sharedDevice();
    const optimiser = OPTIMISERS.adam();
    let params = initial().map((x) => gpu.upload(x)) as AnyArray[];
    const train = (steps: number) => {
      for (let step = 0; step < steps; step++) {
        params = gpu.scope(() => optimiser.step(params, lossAndGrad(params, ...batch()).grad));
      }
    };
    train(3);
    const [live, before] = [gpu.liveBuffers, { ...traffic }];
    train(1000);
    await gpu.finish();
    expect(gpu.liveBuffers).toBe(live);
    expect(traffic).toEqual({
      ...before,
      submissions: before.submissions + 1000,
      dispatches: traffic.dispatches,
      bytesWritten: traffic.bytesWritten,
    });
  });
});
