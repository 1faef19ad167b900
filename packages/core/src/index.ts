export { dense, type NestedNumbers } from "./create/dense";
export { offset } from "./create/offset";
export { type RandomOptions, rand, randn } from "./create/random";
export { resident } from "./create/resident";
export { type IndexedEntries, type MatrixEntries, type RowEntries, rowSparse, sparse } from "./create/sparse";
export { setThreadCount } from "./kernels";
export { det, inv, solve } from "./linalg";
export { type Band, banded, tridiagonal } from "./linalg/banded/create";
export type { Banded } from "./linalg/banded/family";
export type {
  AnyArray,
  ArrayError,
  Dense,
  DenseData,
  DeviceArray,
  Diagonal,
  DType,
  ErrorCode,
  HostArray,
  Index,
  Offset,
  Operand,
  Result,
  RowSparse,
  Scalar,
  Shape,
  Sparse,
  Square,
  Storage,
  Traced,
  Transposed,
} from "./protocol";
export { isArrayError, isKind } from "./protocol";
export { accumulate } from "./verbs/accumulate";
export {
  add,
  type BinaryFunction,
  type ComparisonFunction,
  div,
  equal,
  greater,
  greaterEqual,
  less,
  lessEqual,
  maximum,
  minimum,
  mul,
  notEqual,
  pow,
  reluPullback,
  sigmoidPullback,
  sub,
  tanhPullback,
} from "./verbs/binary";
export { allClose, equals, type Tolerance } from "./verbs/compare";
export { astype, map } from "./verbs/convert";
export type { IndicesLike } from "./verbs/indices";
export { broadcastTo, reshape, transpose } from "./verbs/layout";
export { concat, scatterAdd, stack } from "./verbs/place";
export { dot, kron, matmul, norm } from "./verbs/products";
export { format, type NestedArray, toArray, toDense } from "./verbs/read";
export {
  argmax,
  argmin,
  cumsum,
  type IndexReduction,
  max,
  mean,
  min,
  prod,
  type Reduction,
  sum,
  sumTo,
} from "./verbs/reduce";
export { get, slice, take } from "./verbs/select";
export {
  type CrossEntropyOptions,
  logSoftmax,
  type RowFunction,
  softmax,
  softmaxCrossEntropy,
  softmaxCrossEntropyWithGradient,
} from "./verbs/softmax";
export { diag, diagonal, lower, type SquareConstructor, symmetric, trace, upper } from "./verbs/square";
export {
  abs,
  exp,
  log,
  neg,
  relu,
  type StepFunction,
  sigmoid,
  sign,
  sqrt,
  tanh,
  type UnaryFunction,
} from "./verbs/unary";
export { where } from "./verbs/where";
