// A word-level language model: look up the last few words, mix them in a tanh layer, and score the next one.
// Written over `AnyArray`, the same code runs on plain arrays, inside `grad` and on a GPU.
import {
  type AnyArray,
  add,
  dense,
  matmul,
  mul,
  randn,
  reshape,
  softmaxCrossEntropy,
  tanh,
} from "@structured-arrays/core";
import { oneHot } from "@structured-arrays/onehot";

export interface Sizes {
  readonly classes: number;
  /** How many words the model sees. */
  readonly context: number;
  readonly width: number;
  readonly hidden: number;
}

export type Params<X extends AnyArray = AnyArray> = Record<"table" | "w1" | "b1" | "w2" | "b2", X>;

/** The classes of the words before each example, one example after another, and the word that follows each. */
export interface Batch {
  readonly contexts: Int32Array;
  readonly targets: Int32Array;
}

export function initialParams({ classes, context, width, hidden }: Sizes, seed: number) {
  let drawn = 0;
  const weights = (rows: number, cols: number, scale: number) =>
    mul(randn([rows, cols], { seed: seed + ++drawn / 8, dtype: "float32" }), scale);
  return {
    table: weights(classes, width, 0.1),
    w1: weights(context * width, hidden, 1 / Math.sqrt(context * width)),
    b1: dense(new Float32Array(hidden)),
    w2: weights(hidden, classes, 1 / Math.sqrt(hidden)),
    b2: dense(new Float32Array(classes)),
  };
}

export function logits({ table, w1, b1, w2, b2 }: Params, contexts: Int32Array): AnyArray {
  // This product only copies rows of the table, and its gradient holds only those rows.
  const embedded = matmul(oneHot(contexts, table.shape[0]), table);
  const hidden = tanh(add(matmul(reshape(embedded, [-1, w1.shape[0]]), w1), b1));
  return add(matmul(hidden, w2), b2);
}

export function loss(params: Params, { contexts, targets }: Batch): AnyArray | number {
  return softmaxCrossEntropy(logits(params, contexts), oneHot(targets, params.table.shape[0]));
}
