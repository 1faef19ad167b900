// jax-js on its WebAssembly backend. Its functions consume their arguments, and `.ref` lends one instead.
import type { Array as JaxArray } from "@jax-js/jax";
import { type Mapped, mapTensors } from "../workloads/tensor";
import { type Contender, trial } from "../workloads/workload";

export type Jax = typeof import("@jax-js/jax");
export type { JaxArray };

type Data = Float32Array<ArrayBuffer> | Float64Array<ArrayBuffer> | Int32Array<ArrayBuffer>;

async function loadJax(): Promise<Jax> {
  // Node 20 has no Float16Array. jax-js needs the name to exist, and no workload makes one.
  if (!("Float16Array" in globalThis)) Object.assign(globalThis, { Float16Array: class {} });
  const library = await import("@jax-js/jax");
  await library.init("wasm");
  library.defaultDevice("wasm");
  return library;
}

export const lend = (arrays: JaxArray[]): JaxArray[] => arrays.map((x) => x.ref);

/** Puts each tensor of an input in the backend's memory. */
export function toJax<T>({ numpy }: Jax, input: T): Mapped<T, JaxArray> {
  return mapTensors(input, ({ data, shape }) =>
    numpy.array(data, { shape, ...(data instanceof Float64Array && { dtype: numpy.float64 }) }),
  );
}

/** Work is lazy, so each call waits for its results. They stay in the backend's memory until the next. */
export function jax<Input>(prepare: (jax: Jax, input: Input) => () => JaxArray[]): Contender<Input> {
  return async (input) => {
    const library = await loadJax();
    const compute = prepare(library, input);
    let results: JaxArray[] = [];
    const call = () => {
      for (const x of results) x.dispose();
      results = compute();
      return library.blockUntilReady(results);
    };
    return trial(call, (arrays) => lend(arrays).map((x) => x.dataSync()));
  };
}

/** A function of fixed operands, compiled with `jit` unless that is known to fail on it. */
export function jaxFunction<Input>(
  operands: (input: Input) => [data: Data, ...shape: number[]][],
  f: (jax: Jax, operands: JaxArray[]) => JaxArray[],
  { jit = true } = {},
): Contender<Input> {
  return jax((library, input) => {
    const arrays = operands(input).map(([data, ...shape]) => library.numpy.array(data, { shape }));
    const eager = (args: JaxArray[]) => f(library, args);
    const run = jit ? library.jit(eager) : eager;
    return () => run(lend(arrays));
  });
}

/** The gradient, by the table, of looking up `indices`. */
export function tableGradient(
  { grad, numpy }: Jax,
  table: JaxArray,
  indices: JaxArray,
  dy: JaxArray,
): JaxArray {
  return grad((rows: JaxArray) => dy.mul(numpy.take(rows, indices, 0)).sum())(table);
}

/** The mean cross-entropy. `jit` fuses the one-hot mask away, which beats `takeAlongAxis`. */
export function crossEntropy({ nn }: Jax, logits: JaxArray, labels: JaxArray): JaxArray {
  const [rows, classes] = logits.shape;
  return nn.logSoftmax(logits).mul(nn.oneHot(labels, classes)).sum().div(-rows);
}

export const BETAS = { beta1: 0.9, beta2: 0.999 };

/** The `rate` and `unbias` of `adamStep`, which undo the bias of moments that start at zero. */
export const adamCorrections = (learningRate: number, steps: number): [number, number] => [
  learningRate / (1 - BETAS.beta1 ** steps),
  1 / (1 - BETAS.beta2 ** steps),
];

/** Steps a parameter and its two moments. It only borrows `rate` and `unbias`. */
export function adamStep(
  { numpy }: Jax,
  [param, oldMean, oldVariance]: JaxArray[],
  gradient: JaxArray,
  rate: JaxArray,
  unbias: JaxArray,
  epsilon: number,
): JaxArray[] {
  const { beta1, beta2 } = BETAS;
  const mean = oldMean.mul(beta1).add(gradient.ref.mul(1 - beta1));
  const variance = oldVariance.mul(beta2).add(numpy.square(gradient).mul(1 - beta2));
  const spread = numpy.sqrt(variance.ref.mul(unbias.ref)).add(epsilon);
  return [param.sub(mean.ref.mul(rate.ref).div(spread)), mean, variance];
}
