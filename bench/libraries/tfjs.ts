// TensorFlow.js on its WebAssembly backend, and the spellings that avoid that backend's slow or missing paths.
import type { GradSaveFunc, Tensor } from "@tensorflow/tfjs";
import { type Contender, trial } from "../workloads/workload";

export type Tfjs = typeof import("@tensorflow/tfjs");

export async function loadTfjs(): Promise<Tfjs> {
  const tf = await import("@tensorflow/tfjs");
  const { getThreadsCount, setThreadsCount, setWasmPaths } = await import("@tensorflow/tfjs-backend-wasm");
  // It takes at most half of the cores that a browser reports.
  const threads = globalThis.crossOriginIsolated ? navigator.hardwareConcurrency >> 1 : 0;
  if (globalThis.crossOriginIsolated) setWasmPaths("/");
  if (threads) setThreadsCount(threads);
  tf.enableProdMode();
  if (!(await tf.setBackend("wasm"))) throw new Error("The WebAssembly backend of tfjs did not start.");
  if (threads > 1 && getThreadsCount() < 2) throw new Error("The threads of tfjs did not start.");
  return tf;
}

/** Results stay in the backend's memory, and are freed just in time for the next call to reuse it. */
export function tfjs<Input>(prepare: (tf: Tfjs, input: Input) => () => Tensor[]): Contender<Input> {
  return async (input) => {
    const tf = await loadTfjs();
    const compute = prepare(tf, input);
    let results: Tensor[] = [];
    const call = () => {
      for (const tensor of results) tensor.dispose();
      results = tf.tidy(compute);
      return results;
    };
    return trial(call, readTensors);
  };
}

export const readTensors = (tensors: Tensor[]) => tensors.map((tensor) => tensor.dataSync());

/** Rows of a table, by a column of indices. `gather` is slower here, and has no gradient. */
export function rowsOf(tf: Tfjs, table: Tensor, column: Tensor): Tensor {
  return tf.customGrad(() => ({
    value: tf.gatherND(table, column),
    gradFunc: (dy: Tensor) => tf.scatterND(column, dy, table.shape),
  }))(table);
}

/** A product whose gradient transposes first: the transpose flags of `matMul` are far slower here. */
export function product(tf: Tfjs, a: Tensor, b: Tensor): Tensor {
  return tf.customGrad((_a, _b, save) => {
    (save as GradSaveFunc)([a, b]);
    return {
      value: tf.matMul(a, b),
      gradFunc: (dy: Tensor, [left, right]: Tensor[]) => [
        tf.matMul(dy, tf.transpose(right)),
        tf.matMul(tf.transpose(left), dy),
      ],
    };
  })(a, b);
}

/** The mean cross-entropy from one softmax, which beats `losses.softmaxCrossEntropy`. */
export function crossEntropy(tf: Tfjs, logits: Tensor, labels: Tensor): Tensor {
  const [rows, classes] = logits.shape;
  return tf.customGrad((_logits, save) => {
    const probabilities = tf.softmax(logits);
    (save as GradSaveFunc)([probabilities]);
    const positions = tf.add(tf.range(0, rows * classes, classes, "int32"), labels);
    return {
      value: tf.neg(tf.mean(tf.log(tf.gather(probabilities.flatten(), positions)))),
      gradFunc: (dy: Tensor, [saved]: Tensor[]) =>
        tf.mul(tf.sub(saved, tf.cast(tf.oneHot(labels, classes), "float32")), tf.div(dy, rows)),
    };
  })(logits);
}
