import type { Array as JaxArray } from "@jax-js/jax";
import type { Library, Runner } from "./measure";
import { ADAM, batchFor, type Lookup, type Matrix, type Product, SGD_RATE, type Training } from "./workloads";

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

function training(jax: Jax, job: Training): Runner {
  const { numpy } = jax;
  const { learningRate, beta1, beta2, epsilon } = ADAM;
  const count = job.params.length;
  const step = jax.jit((state: JaxArray[], x: JaxArray, y: JaxArray, rate: JaxArray, boost: JaxArray) => {
    const params = state.slice(0, count);
    const g = gradients(jax, borrow(params), x, y, job.classes);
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
  const start = (job: Lookup | Product | Training) =>
    job.kind === "lookup"
      ? lookup(jax, job)
      : job.kind === "product"
        ? product(jax, job)
        : training(jax, job);
  return {
    name: "jax-js",
    spellings: (job) => ({ jit: () => start(job) }),
    idle: () => jax.getWebGPUDevice().queue.onSubmittedWorkDone(),
  };
}
