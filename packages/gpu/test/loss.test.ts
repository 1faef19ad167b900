import {
  type AnyArray,
  astype,
  dense,
  dot,
  jit,
  layerNorm,
  logsumexp,
  mul,
  rmsNorm,
  softmax,
  softmaxCrossEntropy,
  softmaxCrossEntropyWithGradient,
  sub,
  toDense,
} from "@structured-arrays/core";
import { multiHot, oneHot } from "@structured-arrays/onehot";
import { grad } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { describeEachTuning, device } from "./adapter";
import { expectClose, expectTwin, floats, indices, integers } from "./twins";

async function expectSameLoss(logits: AnyArray, target: AnyArray, options = {}) {
  await expectTwin((x, t) => softmaxCrossEntropy(x, t, options), [logits, target], "loss");
  // The gradient is a mean over rows: scaled back, a wrong one cannot hide under the tolerance.
  const gradient = (x: AnyArray, t: AnyArray) =>
    mul(softmaxCrossEntropyWithGradient(x, t, options).gradient, x.shape[0]);
  await expectTwin(gradient, [logits, target], "gradient");
}

describeEachTuning("softmaxCrossEntropy", () => {
  test.each([
    [1, 1],
    [300, 10],
    [3, 1500],
    [0, 4],
  ])("one-hot targets at [%i, %i]", async (rows, classes) => {
    await expectSameLoss(floats([rows, classes], -30, 30), oneHot(indices(rows, classes), classes));
  });

  const classWeights = [2, 0, 1, 0.5, 3];
  test.each([{}, { classWeights }, { labelSmoothing: 0.1 }, { classWeights, labelSmoothing: 0.3 }])(
    "with %j",
    async (options) => {
      const padded = oneHot([4, -1, 1, 0], 5, { ignore: -1 });
      const empty = oneHot([-1, -1, -1, -1], 5, { ignore: -1 });
      const others = [
        toDense(padded),
        toDense(empty),
        softmax(floats([4, 5])),
        multiHot([[0, 3], [], [2], [4, 4]], 5),
      ];
      for (const target of [padded, empty, ...others]) await expectSameLoss(floats([4, 5]), target, options);
      await expectSameLoss(floats([2, 3, 5]), oneHot(integers([2, 3], 0, 5), 5), options);
    },
  );

  test("a masked logit gives a finite loss and gradient", async () => {
    const logits = device.upload(dense([[-Infinity, 0, 0]]));
    for (const target of [oneHot([1], 3), device.upload(dense([[0, 1, 0]]))]) {
      const { loss, gradient } = softmaxCrossEntropyWithGradient(logits, target);
      expect(await device.read(loss)).toBeCloseTo(Math.LN2, 6);
      expectClose(await device.download(gradient), dense([[0, -0.5, 0.5]]));
    }
  });
});

test("the gradient for a class that is nearly certain keeps its digits", async () => {
  const logits = dense([[0, 20, 0]], { dtype: "float32" });
  const hot = oneHot([1], 3);
  for (const target of [hot, toDense(hot)]) {
    const slopes = (x: AnyArray, t: AnyArray) => softmaxCrossEntropyWithGradient(x, t).gradient;
    await expectTwin((x, t) => mul(slopes(x, t), Math.exp(20)), [logits, target], "gradient");
  }
  const slopes = grad((x: AnyArray, t: AnyArray) => dot(softmax(x), t));
  for (const f of [slopes, jit(slopes)])
    await expectTwin(
      (x, t) => mul(f(x, t), Math.exp(20)),
      [logits, astype(toDense(hot), "float32")],
      "softmax",
    );
  await expectTwin((x) => mul(logsumexp(sub(x, 20), 1), Math.exp(20)), [logits], "logsumexp");
});

test.each([layerNorm, rmsNorm])(
  "a layer's norm and its gradient hold where squares leave float32",
  async (norm) => {
    const f = (x: AnyArray) => norm(x, { epsilon: 0 });
    const slopes = grad((x: AnyArray, t: AnyArray) => dot(f(x), t));
    const [compiled, compiledSlopes] = [jit(f), jit(slopes)];
    for (const scale of [1e-30, 1e30]) {
      const operands = [mul(floats([5, 12]), scale), floats([5, 12])];
      for (const form of [f, compiled, compiled]) await expectTwin((x) => form(x), operands, "value");
      for (const form of [slopes, compiledSlopes, compiledSlopes])
        await expectTwin((x, t) => mul(form(x, t), scale), operands, "gradient");
    }
  },
);
