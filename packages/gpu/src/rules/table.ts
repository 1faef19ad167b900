import type {
  AnyArray,
  BinaryVerb,
  Call,
  Primitive,
  ReduceVerb,
  UnaryVerb,
  Verb,
} from "@structured-arrays/core/protocol";
import type { OnDevice } from "../arrays/base";
import { storedOf } from "../arrays/forms";
import { reduce } from "../kernels/reduce";
import { scan } from "../kernels/scan";
import { softmax } from "../kernels/softmax";
import type { Runtime } from "../runtime/runtime";
import { banded } from "./banded";
import { applyScalar, astype, where } from "./elementwise";
import { checkIndices, oneCold, oneHot, scatterAdd, take } from "./indices";
import { broadcastTo, concat, reshaped, slice, transposed } from "./layout";
import { cholesky, cofactors, det, inv, solve, weighTriangles } from "./linalg";
import { checkLargestLogits, lossAndGradient, softmaxCrossEntropy } from "./loss";
import { kron, matmul } from "./matmul";
import { dot, norm, reduction } from "./reduce";
import type { DeviceRule } from "./rule";
import { argsort, isin, searchsorted, sort } from "./sort";
import { diagonal, diagonalOf, get, symmetric, triangle } from "./square";
import { accumulate, optimiserStep } from "./update";

/** It calls JavaScript for each element. */
type HostOnly = "map";

type Rule = (gpu: Runtime, args: never, call: never) => OnDevice | readonly OnDevice[];

type Listed = Exclude<Verb, HostOnly | UnaryVerb | BinaryVerb | ReduceVerb>;

/** A verb of the protocol fails to compile until it is listed here or above, unless its primitive's facts serve. */
const RULES: { readonly [V in Listed]: DeviceRule<V> } & Readonly<Record<string, Rule | undefined>> = {
  where,
  astype,

  cumsum: (gpu, [x, axis], { dtype }) => scan("sum", storedOf(gpu, x), axis, dtype),
  cumprod: (gpu, [x, axis]: [AnyArray, number], { dtype }: Call) =>
    scan("product", storedOf(gpu, x), axis, dtype),
  recurrence: (gpu, [factors, terms, axis]: [AnyArray, AnyArray, number]) =>
    scan("recurrence", storedOf(gpu, terms), axis, "float32", storedOf(gpu, factors, "float32")),
  sort,
  argsort,
  searchsorted,
  isin,
  softmax: (gpu, [x]) => softmax(storedOf(gpu, x, "float32"), false),
  logSoftmax: (gpu, [x]) => softmax(storedOf(gpu, x, "float32"), true),
  softmaxCrossEntropy,
  checkLargestLogits,
  softmaxCrossEntropyWithGradient: lossAndGradient,

  transpose: (gpu, [x, axes]) => transposed(gpu, x, axes),
  reshape: (gpu, [x, shape]) => reshaped(gpu, x, shape),
  broadcastTo,
  concat,
  slice,
  checkIndices,
  oneHot,
  oneCold,
  take,
  scatterAdd,
  get,
  diagonal,
  banded,
  diag: (gpu, [x]) => diagonalOf(gpu, x),
  upper: (gpu, [x]) => triangle(gpu, x, "upper"),
  lower: (gpu, [x]) => triangle(gpu, x, "lower"),
  symmetric,

  matmul,
  kron,
  dot,
  norm,
  trace: (gpu, [x], { dtype }) => reduce("sum", diagonalOf(gpu, x), undefined, dtype),

  det,
  inv,
  solve,
  cholesky,
  cofactors,
  weighTriangles,

  accumulate,
  optimiserStep,
};

export function ruleFor({ name, scalar, fold }: Primitive): Rule | undefined {
  return Object.hasOwn(RULES, name) ? RULES[name] : scalar ? applyScalar : fold && reduction;
}
