export { dense, type NestedNumbers } from "./create/dense";
export { offset } from "./create/offset";
export * from "./create/random";
export { type Arange, arange, linspace, meshgrid } from "./create/ranges";
export { resident } from "./create/resident";
export type { Seed, SeedOptions } from "./create/seed";
export { type IndexedEntries, type MatrixEntries, type RowEntries, rowSparse, sparse } from "./create/sparse";
export { jit } from "./jit/jit";
export { setThreadCount } from "./kernels";
export {
  cholesky,
  det,
  eigh,
  expm,
  inv,
  lu,
  matrixPower,
  matrixRank,
  pinv,
  qr,
  type RankOptions,
  slogdet,
  solve,
  svd,
} from "./linalg";
export { type Band, banded, tridiagonal } from "./linalg/banded/create";
export type { Banded } from "./linalg/banded/family";
export { factorize } from "./linalg/factorize";
export { type ConjugateGradientOptions, conjugateGradient } from "./linalg/iterative/conjugate-gradient";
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
export { type VmapOptions, vmap } from "./transforms/vmap";
export { accumulate } from "./verbs/accumulate";
export * from "./verbs/activation";
export * from "./verbs/arithmetic";
export { broadcastArrays, expandDims, moveaxis, split, squeeze, unstack } from "./verbs/axes";
export { categorical } from "./verbs/categorical";
export { allClose, equals, type Tolerance } from "./verbs/compare";
export * from "./verbs/comparison";
export { astype, map } from "./verbs/convert";
export { all, any, countNonzero, type TruthReduction } from "./verbs/counting";
export {
  type CrossEntropyOptions,
  softmaxCrossEntropy,
  softmaxCrossEntropyWithGradient,
} from "./verbs/cross-entropy";
export { cumprod } from "./verbs/cumprod";
export { diff } from "./verbs/diff";
export { dropout } from "./verbs/dropout";
export type { BinaryFunction, ComparisonFunction, StepFunction, UnaryFunction } from "./verbs/elementwise";
export * from "./verbs/exponential";
export { scatterAdd, take } from "./verbs/gather";
export type { IndicesLike } from "./verbs/indices";
export { concat, stack } from "./verbs/join";
export {
  type AttentionOptions,
  attention,
  type LayerNormOptions,
  layerNorm,
  type RmsNormOptions,
  rmsNorm,
} from "./verbs/layers";
export { broadcastTo, reshape, transpose } from "./verbs/layout";
export * from "./verbs/logical";
export type { Loss, LossOptions, LossReduction } from "./verbs/loss";
export { matmul } from "./verbs/matmul";
export { type Norm, type NormOptions, norm } from "./verbs/norm";
export { dot, kron } from "./verbs/products";
export { format, type NestedArray, toArray, toDense } from "./verbs/read";
export { flip, pad, repeat, roll, tile } from "./verbs/rearrange";
export { argmax, argmin, max, mean, min, prod, sum, sumTo } from "./verbs/reduce";
export type { Axes, IndexReduction, ReduceOptions, Reduction } from "./verbs/reduction";
export * from "./verbs/rounding";
export { cumsum } from "./verbs/scan";
export {
  isin,
  nonzero,
  type SearchOptions,
  type SearchSorted,
  searchsorted,
  type Unique,
  unique,
} from "./verbs/search";
export { get } from "./verbs/select";
export { sigmoidCrossEntropy } from "./verbs/sigmoid-cross-entropy";
export { slice } from "./verbs/slice";
export { logSoftmax, type RowFunction, softmax } from "./verbs/softmax";
export { argsort, type Found, type SortOptions, sort, topK } from "./verbs/sort";
export { diag, diagonal, lower, type SquareConstructor, symmetric, trace, upper } from "./verbs/square";
export { logsumexp, std, type VarianceOptions, variance } from "./verbs/statistics";
export { takeAlongAxis } from "./verbs/take-along";
export { cross, outer, tensordot } from "./verbs/tensor-products";
export { type Leaf, leaves, type MappedTree, mapTree } from "./verbs/trees";
export { type OffsetOption, tril, triu } from "./verbs/triangle";
export * from "./verbs/trigonometric";
export { where } from "./verbs/where";
