import {
  type AnyArray,
  add,
  attention,
  geluTanh,
  jit,
  layerNorm,
  matmul,
  reshape,
  softmaxCrossEntropy,
  solve,
  split,
  tanh,
  toDense,
  transpose,
} from "@structured-arrays/core";
import type { GpuDevice } from "@structured-arrays/gpu";
import { oneHot } from "@structured-arrays/onehot";
import { adam, grad, sgd } from "@structured-arrays/projection/autodiff";
import type { Library, Runner } from "./measure";
import { ADAM, batchFor, decoderOf, type Job, type Matrix, type Pair, SGD_RATE } from "./workloads";

function layered([table, ...layers]: AnyArray[], x: AnyArray, y: AnyArray) {
  let h = reshape(matmul(x, table), [y.shape[0], -1]);
  for (let i = 0; i < layers.length; i += 2) h = add(matmul(i ? tanh(h) : h, layers[i]), layers[i + 1]);
  return softmaxCrossEntropy(h, y);
}

function decoder(params: AnyArray[], x: AnyArray, y: AnyArray, heads: number) {
  const { tokens, positions, norm, blocks } = decoderOf(params);
  const [context, width] = positions.shape;
  const linear = (h: AnyArray, [weight, bias]: Pair<AnyArray>) => add(matmul(h, weight), bias);
  const normalised = (h: AnyArray, [gain, bias]: Pair<AnyArray>) => layerNorm(h, { gain, bias });
  const swap = (h: AnyArray) => transpose(h, [0, 2, 1, 3]);
  let h: AnyArray = add(reshape(matmul(x, tokens), [-1, context, width]), positions);
  for (const { norm1, qkv, merge, norm2, up, down } of blocks) {
    const [q, k, v] = split(matmul(normalised(h, norm1), qkv), 3, -1).map((part) =>
      swap(reshape(part, [-1, context, heads, width / heads])),
    );
    h = add(h, linear(reshape(swap(attention(q, k, v, { causal: true })), h.shape), merge));
    h = add(h, linear(geluTanh(linear(normalised(h, norm2), up)), down));
  }
  return softmaxCrossEntropy(matmul(reshape(normalised(h, norm), [-1, width]), transpose(tokens)), y);
}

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

function start(device: GpuDevice, job: Job, compiles: boolean): Runner {
  if (job.kind === "systems") return runner(device, [job.a, job.b], ([a, b]) => [solve(a, b)]);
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
  const plain = grad((params: AnyArray[], x: AnyArray, y: AnyArray) =>
    job.heads ? decoder(params, x, y, job.heads) : layered(params, x, y),
  );
  const gradient = compiles ? jit(plain) : plain;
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
    spellings: (job) => ({
      verbs: () => start(device, job, false),
      ...(job.kind === "training" && { jit: () => start(device, job, true) }),
    }),
    idle: () => device.finish(),
  };
}
