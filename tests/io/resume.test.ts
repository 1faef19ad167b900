import { matmul, randn, softmaxCrossEntropy } from "@structured-arrays/core";
import { load, save } from "@structured-arrays/core/io";
import { oneHot } from "@structured-arrays/onehot";
import { adam, grad, sparseAdam } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";

const gradient = grad(({ table }) =>
  softmaxCrossEntropy(matmul(oneHot([0, 3, 3], 5), table), oneHot([1, 2, 0], 3)),
);
const initial = () => ({ table: randn([5, 3], { seed: 1, dtype: "float32" }) });

function train(optimiser, start, steps: number) {
  let params = start;
  for (let step = 0; step < steps; step++) params = optimiser.step(params, gradient(params));
  return params;
}

test.each([adam, sparseAdam])(
  "training resumed from a file matches training without a break: %o",
  (create) => {
    const first = create({ learningRate: 0.1 });
    const params = train(first, initial(), 3);
    const saved = load(save({ params, state: first.state() }));
    const resumed = train(create({ learningRate: 0.1, state: saved.state }), saved.params, 3);
    expect(resumed).toEqual(train(create({ learningRate: 0.1 }), initial(), 6));
  },
);
