import {
  type AnyArray,
  add,
  matmul,
  reshape,
  softmaxCrossEntropy,
  tanh,
  toDense,
  transpose,
} from "@structured-arrays/core";
import type { GpuDevice } from "@structured-arrays/gpu";
import { oneHot } from "@structured-arrays/onehot";
import { adam, grad, sgd } from "@structured-arrays/projection/autodiff";
import type { Library, Runner } from "./measure";
import { ADAM, batchFor, type Job, type Matrix, SGD_RATE } from "./workloads";

const gradient = grad(([table, ...layers]: AnyArray[], x: AnyArray, y: AnyArray) => {
  let h = reshape(matmul(x, table), [y.shape[0], -1]);
  for (let i = 0; i < layers.length; i += 2) h = add(matmul(i ? tanh(h) : h, layers[i]), layers[i + 1]);
  return softmaxCrossEntropy(h, y);
});

function runner(
  device: GpuDevice,
  data: Matrix[],
  f: (inputs: AnyArray[], call: number) => AnyArray[],
): Runner {
  const inputs = data.map((x) => device.upload(x));
  let results: AnyArray[] = [];
  let calls = 0;
  return {
    call() {
      if (results !== inputs) device.free(results);
      results = device.scope(() => f(inputs, calls++));
    },
    results: () => Promise.all(results.map(async (x) => toDense(await device.download(x)).data)),
    dispose: () => device.free([inputs, results]),
  };
}

function start(device: GpuDevice, job: Job): Runner {
  if (job.kind === "product") return runner(device, [job.a, job.b], ([a, b]) => [matmul(a, b)]);
  if (job.kind === "lookup") {
    return runner(device, [job.table, job.dy], ([table, dy], call) => {
      const x = oneHot(batchFor(job.batches, call), table.shape[0]);
      return [
        ...(job.forward ? [matmul(x, table)] : []),
        ...(job.backward ? [matmul(transpose(x), dy)] : []),
      ];
    });
  }
  const optimiser = job.optimiser === "sgd" ? sgd({ learningRate: SGD_RATE }) : adam(ADAM);
  return runner(device, job.params, (params, call) => {
    const x = oneHot(batchFor(job.inputs, call), params[0].shape[0]);
    optimiser.step(params, gradient(params, x, oneHot(batchFor(job.labels, call), job.classes)));
    return params;
  });
}

export function ourLibrary(device: GpuDevice): Library {
  return {
    name: "structured-arrays",
    spellings: (job) => ({ verbs: () => start(device, job) }),
    idle: () => device.finish(),
  };
}
