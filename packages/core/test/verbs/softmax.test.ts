import * as core from "@structured-arrays/core";
import { expect, test } from "vitest";
import { expectError } from "../../../../tests/support/errors";

const { dense, softmaxCrossEntropy, softmaxCrossEntropyWithGradient, toArray } = core;
const logits = core.randn([4, 3], { seed: 1 });
const logProbabilities = toArray(logits).map((row) =>
  row.map((z) => z - Math.log(row.reduce((sum, y) => sum + Math.exp(y), 0))),
);
/** The third row is ignored. */
const labelled = [
  [0, 2],
  [1, 0],
  [3, 2],
];
const target = core.sparse({ shape: [4, 3], indices: labelled, values: [true, true, true] });

test("softmax and logSoftmax agree with the definition", () => {
  expect(core.allClose(core.logSoftmax(logits), dense(logProbabilities))).toBe(true);
  expect(core.allClose(core.softmax(logits), core.exp(dense(logProbabilities)))).toBe(true);
  expect(toArray(core.logSoftmax(dense([0, -2000])))).toEqual([0, -2000]);
});

test.each([
  [[1, 1, 1], 0],
  [[0.5, 3, 2], 0],
  [[1, 1, 1], 0.2],
  [[0.5, 3, 2], 0.2],
])("the loss and its gradient with weights %j and smoothing %d", (classWeights, labelSmoothing) => {
  let [loss, weight] = [0, 0];
  for (const [row, label] of labelled) {
    weight += classWeights[label];
    for (const [c, logp] of logProbabilities[row].entries()) {
      loss -= classWeights[c] * ((c === label) * (1 - labelSmoothing) + labelSmoothing / 3) * logp;
    }
  }
  const options = { classWeights, labelSmoothing };
  for (const t of [target, core.toDense(target)]) {
    const found = softmaxCrossEntropyWithGradient(logits, t, options);
    expect(found.loss).toBeCloseTo(loss / weight, 12);
    const direction = core.randn([4, 3], { seed: 2 });
    const along = (h) => softmaxCrossEntropy(core.add(logits, core.mul(direction, h)), t, options);
    expect(core.dot(found.gradient, direction)).toBeCloseTo((along(1e-6) - along(-1e-6)) / 2e-6, 7);
  }
});

test("a logit of −Infinity off the target is harmless", () => {
  const { loss, gradient } = softmaxCrossEntropyWithGradient(dense([-1 / 0, 0, 0]), dense([0, 1, 0]));
  expect(loss).toBeCloseTo(Math.LN2, 14);
  expect(toArray(gradient)).toEqual([0, -0.5, 0.5]);
});

test("ignored rows count for nothing, even if their logits are NaN", () => {
  const z = dense([
    [Number.NaN, 0],
    [0, 0],
  ]);
  const one = softmaxCrossEntropyWithGradient(
    z,
    dense([
      [0, 0],
      [1, 0],
    ]),
    { labelSmoothing: 0.5 },
  );
  expect([one.loss, toArray(one.gradient)]).toEqual([
    Math.LN2,
    [
      [0, 0],
      [-0.25, 0.25],
    ],
  ]);
  const all = softmaxCrossEntropyWithGradient(
    z,
    dense([
      [0, 0],
      [0, 0],
    ]),
  );
  expect([all.loss, toArray(all.gradient)]).toEqual([
    0,
    [
      [0, 0],
      [0, 0],
    ],
  ]);
});

test("bad targets and options are refused", () => {
  expectError(() => softmaxCrossEntropy(logits, dense([2, 0, 1, 2])), "shape");
  expectError(() => softmaxCrossEntropy(logits, target, { classWeights: [1, 2] }), "shape");
  expectError(() => softmaxCrossEntropy(logits, target, { classWeights: [1, -2, 1] }), "bounds");
  expectError(() => softmaxCrossEntropy(logits, target, { labelSmoothing: 2 }), "bounds");
});
