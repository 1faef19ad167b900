import type { Array as JaxArray } from "@jax-js/jax";
import type { Library, Runner } from "./measure";
import {
  ADAM,
  batchFor,
  decoderOf,
  type Job,
  type Lookup,
  type Matrix,
  type Pair,
  type Product,
  SGD_RATE,
  type Systems,
  type Training,
} from "./workloads";

type Jax = typeof import("@jax-js/jax");

const borrow = (arrays: JaxArray[]) => arrays.map((x) => x.ref);

function free(arrays: JaxArray[]): void {
  for (const x of arrays) x.dispose();
}

function upload({ numpy }: Jax, data: Matrix[]): JaxArray[] {
  return data.map(({ data, shape }) => numpy.array(data, { shape }));
}

/** `f` consumes the results of the call before, at first `initial`, and the first `count` of its own are the answer. */
function runner(
  initial: JaxArray[],
  count: number,
  f: (last: JaxArray[], call: number) => JaxArray[],
): Runner {
  let last = initial;
  let calls = 0;
  return {
    call() {
      last = f(last, calls++);
      // Work is lazy. Asking for the buffer submits it without the read that `blockUntilReady` would add.
      for (const x of last) x.ref.gpuBufferSync();
    },
    results: () => Promise.all(borrow(last.slice(0, count)).map((x) => x.data() as Promise<Float32Array>)),
    dispose: () => free(last),
  };
}

/** A function of two fixed inputs, which ride behind its results from call to call. */
function stateless(
  inputs: JaxArray[],
  count: number,
  f: (inputs: JaxArray[], call: number) => JaxArray[],
): Runner {
  return runner(inputs, count, (last, call) => {
    free(last.slice(0, -inputs.length));
    return [...f(borrow(inputs), call), ...inputs];
  });
}

function tableGradient({ grad, numpy }: Jax, table: JaxArray, indices: JaxArray, dy: JaxArray): JaxArray {
  return grad((t: JaxArray) => numpy.take(t, indices, 0).mul(dy).sum())(table);
}

function product(jax: Jax, { a, b }: Product): Runner {
  const multiply = jax.jit(([x, y]: JaxArray[]) => [jax.numpy.matmul(x, y)]);
  return stateless(upload(jax, [a, b]), 1, (inputs) => multiply(inputs));
}

function systems(jax: Jax, { a, b }: Systems, compiles: boolean): Runner {
  const plain = ([x, y]: JaxArray[]) => [jax.numpy.linalg.solve(x, y)];
  const solve = compiles ? jax.jit(plain) : plain;
  return stateless(upload(jax, [a, b]), 1, (inputs) => solve(inputs));
}

function lookup(jax: Jax, { forward, backward, table, dy, batches }: Lookup): Runner {
  const both = jax.jit(([t, d]: JaxArray[], indices: JaxArray) => [
    ...(forward ? [jax.numpy.take(t.ref, indices.ref, 0)] : []),
    ...(backward ? [tableGradient(jax, t.ref, indices.ref, d.ref)] : []),
  ]);
  return stateless(upload(jax, [table, dy]), +forward + +backward, (inputs, call) =>
    both(inputs, jax.numpy.array(batchFor(batches, call))),
  );
}

/** The gradient of `take` inside a larger function fails under `jit`, so the rows are differentiated first. */
function gradients(
  jax: Jax,
  [table, ...layers]: JaxArray[],
  x: JaxArray,
  y: JaxArray,
  classes: number,
): JaxArray[] {
  const { numpy, nn } = jax;
  const [batch] = y.shape;
  const loss = ([rows, ...rest]: JaxArray[]) => {
    let h = rows.reshape([batch, -1]);
    for (let i = 0; i < rest.length; i += 2)
      h = numpy.matmul(i ? numpy.tanh(h) : h, rest[i]).add(rest[i + 1]);
    return nn.logSoftmax(h).mul(nn.oneHot(y, classes)).sum().div(-batch);
  };
  const [dy, ...others] = jax.grad(loss)([numpy.take(table.ref, x.ref, 0), ...layers]);
  return [tableGradient(jax, table, x, dy), ...others];
}

/** The tokens go in as a one-hot product, which `jit` can differentiate. */
function decoderLoss(
  { numpy, nn }: Jax,
  params: JaxArray[],
  x: JaxArray,
  y: JaxArray,
  heads: number,
): JaxArray {
  const { tokens, positions, norm, blocks } = decoderOf(params);
  const [[context, width], [classes], [count]] = [positions.shape, tokens.shape, y.shape];
  const linear = (h: JaxArray, [weight, bias]: Pair<JaxArray>) => numpy.matmul(h, weight).add(bias);
  const normalised = (h: JaxArray, [gain, bias]: Pair<JaxArray>) => {
    const centred = h.ref.sub(h.mean(-1, { keepdims: true }));
    const spread = numpy.sqrt(numpy.square(centred.ref).mean(-1, { keepdims: true }).add(1e-5));
    return centred.mul(numpy.reciprocal(spread)).mul(gain).add(bias);
  };
  const rows = numpy.matmul(nn.oneHot(x, classes), tokens.ref);
  let h = rows.reshape([-1, context, width]).add(positions).reshape([-1, width]);
  for (const { norm1, qkv, merge, norm2, up, down } of blocks) {
    const [q, k, v] = numpy
      .split(numpy.matmul(normalised(h.ref, norm1), qkv), 3, -1)
      .map((part) => part.reshape([-1, context, heads, width / heads]).transpose([0, 2, 1, 3]));
    const scores = numpy.matmul(q, k.transpose([0, 1, 3, 2])).mul((width / heads) ** -0.5);
    const past = numpy.tri(context, context, 0, { dtype: numpy.bool });
    const mixed = numpy.matmul(nn.softmax(numpy.where(past, scores, -1e30), -1), v);
    h = h.add(linear(mixed.transpose([0, 2, 1, 3]).reshape([-1, width]), merge));
    h = h.ref.add(linear(nn.gelu(linear(normalised(h, norm2), up)), down));
  }
  const logits = numpy.matmul(normalised(h, norm), tokens.transpose());
  return nn.logSoftmax(logits).mul(nn.oneHot(y, classes)).sum().div(-count);
}

function training(jax: Jax, job: Training): Runner {
  const { numpy } = jax;
  const { learningRate, beta1, beta2, epsilon } = ADAM;
  const count = job.params.length;
  const step = jax.jit((state: JaxArray[], x: JaxArray, y: JaxArray, rate: JaxArray, boost: JaxArray) => {
    const params = state.slice(0, count);
    const { heads } = job;
    const g = heads
      ? jax.grad((p: JaxArray[]) => decoderLoss(jax, p, x, y, heads))(borrow(params))
      : gradients(jax, borrow(params), x, y, job.classes);
    if (job.optimiser === "sgd") return params.map((p, i) => p.sub(g[i].mul(SGD_RATE)));
    const means = g.map((d, i) => state[count + i].mul(beta1).add(d.ref.mul(1 - beta1)));
    const variances = g.map((d, i) => state[2 * count + i].mul(beta2).add(numpy.square(d).mul(1 - beta2)));
    const scale = (i: number) => numpy.sqrt(variances[i].ref.mul(boost.ref)).add(epsilon);
    return [...params.map((p, i) => p.sub(means[i].ref.mul(rate.ref).div(scale(i)))), ...means, ...variances];
  });
  const moments =
    job.optimiser === "sgd" ? [] : [...job.params, ...job.params].map(({ shape }) => numpy.zeros(shape));
  return runner([...upload(jax, job.params), ...moments], count, (state, call) => {
    const [x, y] = [job.inputs, job.labels].map((all) => numpy.array(batchFor(all, call)));
    return step(state, x, y, learningRate / (1 - beta1 ** (call + 1)), 1 / (1 - beta2 ** (call + 1)));
  });
}

export async function jaxLibrary(): Promise<Library> {
  // jax-js names this class, which Node 20 lacks. No workload uses it.
  if (!("Float16Array" in globalThis)) Object.assign(globalThis, { Float16Array: class {} });
  const jax = await import("@jax-js/jax");
  await jax.init("webgpu");
  jax.defaultDevice("webgpu");
  const start = (job: Exclude<Job, Systems>) =>
    job.kind === "lookup"
      ? lookup(jax, job)
      : job.kind === "product"
        ? product(jax, job)
        : training(jax, job);
  return {
    name: "jax-js",
    spellings: (job): Record<string, () => Runner> =>
      job.kind === "systems"
        ? { stock: () => systems(jax, job, false), jit: () => systems(jax, job, true) }
        : { jit: () => start(job) },
    idle: () => jax.getWebGPUDevice().queue.onSubmittedWorkDone(),
  };
}
