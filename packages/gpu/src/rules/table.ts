import type { BinaryVerb, UnaryVerb, Verb } from "@structured-arrays/core/protocol";
import { storedOf } from "../arrays/forms";
import { reduce } from "../kernels/reduce";
import { runningSum } from "../kernels/scan";
import { softmax } from "../kernels/softmax";
import { astype, where } from "./elementwise";
import { broadcastTo, concat, reshaped, scatterAdd, slice, take, transposed } from "./layout";
import { lossAndGradient, softmaxCrossEntropy } from "./loss";
import { kron, matmul } from "./matmul";
import { dot, norm, reduction } from "./reduce";
import type { DeviceRule } from "./rule";
import { diagonal, diagonalOf, get, square } from "./square";
import { accumulate, adamStep, sgdStep } from "./update";

/** The verbs that only run on the host: a JavaScript callback, and factorisations. */
type HostOnly = "map" | "det" | "inv" | "solve";

/** Scalar functions need no entry. Any other verb of the protocol fails to compile until it is listed here or above. */
export const RULES: { readonly [V in Exclude<Verb, HostOnly | UnaryVerb | BinaryVerb>]: DeviceRule<V> } & {
  readonly softmaxCrossEntropyWithGradient: typeof lossAndGradient;
} = {
  where,
  astype,

  sum: reduction,
  mean: reduction,
  prod: reduction,
  max: reduction,
  min: reduction,
  argmax: reduction,
  argmin: reduction,
  cumsum: (gpu, [x, axis], { dtype }) => runningSum(storedOf(gpu, x), axis, dtype),
  softmax: (gpu, [x]) => softmax(storedOf(gpu, x, "float32"), false),
  logSoftmax: (gpu, [x]) => softmax(storedOf(gpu, x, "float32"), true),
  softmaxCrossEntropy,
  softmaxCrossEntropyWithGradient: lossAndGradient,

  transpose: (gpu, [x, axes]) => transposed(gpu, x, axes),
  reshape: (gpu, [x, shape]) => reshaped(gpu, x, shape),
  broadcastTo,
  concat,
  slice,
  take,
  scatterAdd,
  get,
  diagonal,
  diag: (gpu, [x]) => diagonalOf(gpu, x),
  upper: square,
  lower: square,
  symmetric: square,

  matmul,
  kron,
  dot,
  norm,
  trace: (gpu, [x], { dtype }) => reduce("sum", diagonalOf(gpu, x), undefined, dtype),

  accumulate,
  sgdStep,
  adamStep,
};
