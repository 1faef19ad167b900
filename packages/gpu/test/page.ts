// What the browser test runs in its page.
import { type AnyArray, astype, matmul, rand, softmaxCrossEntropy, tanh } from "@structured-arrays/core";
import { openDevice } from "@structured-arrays/gpu";
import { oneHot } from "@structured-arrays/onehot";
import { adam, valueAndGrad } from "@structured-arrays/projection/autodiff";

const lossAndGrad = valueAndGrad(([table, w]: AnyArray[]) =>
  softmaxCrossEntropy(matmul(tanh(matmul(oneHot([3, 1, 3, 7], 9), table)), w), oneHot([0, 4, 0, 2], 5)),
);

function train(params: AnyArray[]): (AnyArray | number)[] {
  const optimiser = adam({ learningRate: 0.1 });
  return Array.from({ length: 5 }, () => {
    const { value, grad } = lossAndGrad(params);
    optimiser.step(params, grad);
    return value;
  });
}

/** The losses of a few steps on the device and on the CPU. */
export async function trainBothWays(): Promise<{ onDevice: number[]; onHost: number[] }> {
  const params = [
    [9, 8],
    [8, 5],
  ].map((shape) => astype(rand(shape, { seed: 1 }), "float32"));
  const device = await openDevice();
  const losses = device.scope(() => train(params.map((x) => device.upload(x))));
  const onDevice = await Promise.all(losses.map((loss) => device.read(loss)));
  await device.close();
  return { onDevice, onHost: train(params) as number[] };
}
