import * as core from "@structured-arrays/core";
import { fill } from "@structured-arrays/fill";
import { oneCold, oneHot } from "@structured-arrays/onehot";
import { grad, sgd, vjp } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { describeOnGpu, device, sharedDevice } from "./adapter";
import { expectClose, expectTwin, failure, floats, integers, matrices } from "./twins";

type AnyArray = core.AnyArray;
const { dense, matmul, mul, scatterAdd, softmaxCrossEntropy, sum, take, tanh, toArray, transpose } = core;

describeOnGpu("indices that live on the device", () => {
  test("take and scatterAdd agree with the CPU on every axis, kind and dtype", async () => {
    for (const axis of [0, 1, 2]) {
      const ids = integers([2, 3], 0, 4);
      await expectTwin((x, i) => take(x, i, axis), [floats([4, 4, 4]), ids]);
      await expectTwin((x, i) => scatterAdd(x, i, axis, 5), [integers([4, 4].toSpliced(axis, 0, 2, 3)), ids]);
    }
    for (const [name, x] of Object.entries(matrices(4, 4))) {
      await expectTwin((y, i) => take(y, i, 1), [x, dense([3, 0, 3])], name);
      await expectTwin((y, i) => scatterAdd(y, i, 0, 2), [x, dense([1, 0, 1, 1])], name);
    }
    await expectTwin(take, [floats([4, 2]), fill(2, [3])]);
    await expectTwin((x, i) => scatterAdd(x, i, 0, 2), [floats([0, 4]), integers([0])]);
  });

  test("long runs of one index are summed accurately", async () => {
    const ids = integers([40_000], 0, 50);
    for (let i = 0; i < 40_000; i++) if (i % 8) ids.data[i] = 7;
    await expectTwin(
      (x, i) => scatterAdd(x, i, 0, 60),
      [core.add(mul(floats([40_000, 3]), 0.01), 0.1), ids],
      "",
      1e-6,
    );
  });

  test.each([[4], [-1], [0.5], [NaN], [3e9]])(
    "an index of %d rejects the read, and voids the step",
    async (index) => {
      const table = device.upload(dense([1, 2, 3, 4]));
      const ids = device.upload(dense([0, index]));
      await expect(device.download(take(table, ids))).rejects.toThrow(failure("bounds", "in take, an index"));
      device.scope(() =>
        sgd({ learningRate: 1 }).step(table, grad((t: AnyArray) => sum(matmul(oneHot(ids, 4), t)))(table)),
      );
      await expect(device.finish()).rejects.toThrow(failure("bounds", "in oneHot, an index"));
      expect(toArray(await device.download(table))).toEqual([1, 2, 3, 4]);
    },
  );

  test("a one-hot array keeps its indices, and its zeros are exact", async () => {
    const ids = dense(Int32Array.of(2, 9, 1, 2, 1, 1), [2, 3]);
    const encode = (i: AnyArray, axis = -1) => oneHot(i, 4, { ignore: 9, axis });
    const flat = (i: AnyArray) => core.reshape(encode(i), [6, 4]);
    const withNan = (shape: number[]) => {
      const x = floats(shape);
      x.data[0] = NaN;
      return x;
    };
    expect((await expectTwin((i) => transpose(encode(i, 1), [2, 0, 1]), [ids])).kind).toBe("oneHot");
    await expectTwin((i) => core.add(encode(i, 1), 1), [ids]);
    await expectTwin((i, x) => matmul(encode(i), x), [ids, withNan([4, 5])]);
    await expectTwin((i, x) => matmul(transpose(flat(i)), x), [ids, withNan([6, 5])]);
    await expectTwin((i, x) => matmul(x, flat(i)), [ids, withNan([5, 6])]);
    await expectTwin((i, x) => matmul(x, transpose(flat(i))), [ids, withNan([5, 4])]);
    await expectTwin((i, x) => mul(x, encode(i)), [ids, withNan([4])]);
    const hot = encode(device.upload(ids));
    expect(toArray(await device.download(oneCold(hot) as AnyArray))).toEqual([
      [2, -1, 1],
      [2, 1, 1],
    ]);
    expect(() => matmul(hot, device.upload(floats([2, 4, 5])))).toThrow(failure("device", "use take"));
  });

  test.each([{}, { classWeights: [2, 0, 1, 0.5], labelSmoothing: 0.1 }])(
    "a model's gradient with %j",
    async (options) => {
      const f = (table: AnyArray, words: AnyArray, labels: AnyArray) => {
        const hidden = tanh(mul(matmul(oneHot(words, 30), table), take(table, words)));
        return softmaxCrossEntropy(hidden, oneHot(labels, 4, { ignore: -1 }), options);
      };
      const operands = [floats([30, 4]), integers([70], 0, 30), integers([70], -1, 4)];
      await expectTwin(f, operands);
      await expectTwin((table, words, labels) => grad(f)(table, words, labels) as AnyArray, operands);
      await expectTwin(
        (table, words, labels) => vjp((t: AnyArray) => f(t, words, labels), table).pullback(1)[0] as AnyArray,
        operands,
      );
    },
  );

  test("greedy decoding reads nothing back, at any depth", async () => {
    const { gpu, traffic } = await sharedDevice();
    const host = floats([50, 50]);
    const decode = (table: AnyArray) => {
      let word: AnyArray = core.argmax(table, 1);
      for (let step = 0; step < 5; step++) word = core.argmax(matmul(oneHot(word, 50), table), 1);
      return word;
    };
    const words = decode(gpu.upload(host));
    expect(oneHot(words, 2e9).shape).toEqual([50, 2e9]);
    expect(traffic.readbacks).toBe(0);
    expectClose(await gpu.download(words), decode(host));
  });
});
