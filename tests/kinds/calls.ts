// How the dense-twin tests call each export. Most calls follow from the signature, so a new verb is usually tested as
// soon as it is exported. One whose signature is new fails a test until it is listed here.
import * as core from "@structured-arrays/core";
import { sizeOf } from "@structured-arrays/core/protocol";
import { eye } from "@structured-arrays/fill";
import { DTYPES, makeAnyKind, shapeLists } from "../support/kinds";
import { expectTwinCall } from "../support/twin";
import { usageOf } from "../support/usage";

/** Exports that take no array, or give no values to compare, and the functions of functions. */
const NOT_VERBS = `arange linspace rand randn randint permutation dense sparse rowSparse banded offset
  format isKind isArrayError setThreadCount jit vmap mapTree leaves`.split(/\s+/);

// For each operand a shape, in small cases and in cases past the thresholds of SIMD and of blocked kernels.
const ANY = {
  small: shapeLists("(); 1; 4; 0; 3×3; 4×4; 1×1; 0×0; 2×5; 5×2; 1×3; 0×3; 2×3×2; 3×1×2; 2×0×2"),
  large: shapeLists("67×67; 19×131; 5×33×9; 1031"),
};
export const BROADCASTS = {
  small:
    shapeLists(`3×3 3×3; 4×4 4×4; 2×4 2×4; 5 5; 2×2×3 2×2×3; 3×3 3; 3×1 3×3; 1×3 4×1; 2×3×3 3×3; 1×1 3×3; 3×3 1×1;
    2×2 (); () (); 0×0 0×0; 2×0 2×1; 2×2 3×3`),
  large: shapeLists("67×67 67×67; 19×131 131; 67×1 67×67; 3×35×35 35×35"),
};
export const PRODUCTS = {
  small:
    shapeLists(`3×3 3×3; 4×4 4×4; 2×4 4×3; 3×3 3×5; 5×3 3×3; 3 3×3; 3×3 3; 4 4; 2×2×3 3×3; 3×3 2×3×2; 2×2×3 2×3×4;
    2×1×2×3 3×3×2; 3 2×3×2; 2×3×3 3; 2×0 0×3; 0×0 0×0; 0×2 2×2; 1×1 1×1; 0×2×2 1×2×2; 2×2 3×3`),
  large: shapeLists("67×67 67×67; 19×131 131×37; 67×67 67; 67 67×67; 3×35×35 35×35"),
};
const SYSTEMS = {
  small: shapeLists("3×3 3×3; 3×3 3; 2×2 2×4; 4×2 4; 2×3 2×2; 2×3×3 3×3; 1×1 1×1; 0×0 0×0; 3×3 2"),
  large: shapeLists("67×67 67; 67×67 67×67"),
};
const MATRICES = {
  small: shapeLists("3×3; 5×5; 1×1; 0×0; 2×4; 4×2; 2×3×3; 3"),
  large: shapeLists("67×67; 35×19"),
};
const VECTORS = {
  small: shapeLists("3 3; 4 2; 0 3; 2×3 3; 3×3 3×3"),
  large: shapeLists("67 131; 35×3 35×3"),
};
const ROWS = {
  small: shapeLists("3×3 3×3; 2×4 2×4; 5 5; 2×2×3 2×2×3; 0×2 0×2"),
  large: shapeLists("67×67 67×67"),
};

/** `args` draws the arguments of a call, given random choices and an array of each shape. */
const call = (shapes, args = (_, ...xs) => xs, facts = {}) => ({ shapes, args, ...facts });
const unary = (rest, facts = {}) => call(ANY, (r, x) => [x, ...rest(r, x)], facts);

const axisOf = (r, x) => r.below(x.shape.length);
const axisOrAll = (r, x) => (r.unit() < 0.25 ? undefined : axisOf(r, x));
const axesOf = (r, x) => (r.unit() < 0.2 ? [...x.shape.keys()].filter(r.flag) : axisOrAll(r, x));
const indices = (r, shape, limit = 0) =>
  core.dense(
    r.list(sizeOf(shape), () => r.below(limit)),
    shape,
    "int32",
  );
const likeRow = (r, x) => makeAnyKind(r, x.shape.slice(-1), x.dtype);

/** Beside NaN and Infinity a product differs from the dense one by design. */
const FINITE = { finiteOnly: true };
const VIEW = { isView: true };
const ELEMENTWISE = { eachElement: true };
/** Sums of many terms, in an order that depends on the kind. */
const SUMS = { slack: 4 };

/** A matrix of the same kind, as far as it can be, that is far from singular. */
function regular(x) {
  if (x.shape.length < 2) return x;
  const [rows, columns] = x.shape.slice(-2);
  return core.add(x, core.mul(eye(rows, columns, { dtype: "int32" }), 5 * Math.max(rows, columns)));
}

/** Rounding decides what a nearly singular matrix gives, so those are made regular, or else exactly singular. */
const conditioned = (r, x) => (r.unit() < 0.1 && x.shape.length > 1 ? core.mul(x, 0) : regular(x));
const LINEAR_ALGEBRA = { ...FINITE, slack: 32 };
const ofMatrix = (rest = () => [], facts = {}) =>
  call(MATRICES, (r, x) => [conditioned(r, x), ...rest(r)], { ...LINEAR_ALGEBRA, ...facts });
const positiveDefinite = (x) => (x.shape[0] === x.shape[1] ? regular(core.add(x, core.transpose(x))) : x);

const BY_SIGNATURE = {
  "(x)": unary(() => [], SUMS),
  "(x, out)": unary(() => [], ELEMENTWISE),
  "(a, b, out)": call(BROADCASTS, undefined, { ...ELEMENTWISE, takesNumbers: true }),
  "(a, b)": call(BROADCASTS),
  "(a)": ofMatrix(),
  "(a, { tolerance })": ofMatrix(),
  "(x, axis)": unary((r, x) => [axisOrAll(r, x)], SUMS),
  "(x, axis, out)": unary((r, x) => [axisOrAll(r, x)]),
  "(x, axis, { keepDims })": unary((r, x) => [axesOf(r, x), { keepDims: r.flag() }], SUMS),
  "(x, axis, { keepDims, correction })": unary((r, x) => [axesOf(r, x), { correction: r.below(2) }], SUMS),
  "(x, axis, { descending })": unary((r, x) => [axisOrAll(r, x), { descending: r.flag() }]),
  "(x, { offset })": unary((r) => [{ offset: r.below(7) - 3 }]),
  "(m, { dtype })": unary(() => []),
  "(xs, axis)": call(BROADCASTS, (r, a, b) => [r.flag() ? [a, b] : [a, b, a], r.pick([0, 1, -1])]),
};

const BY_NAME = {
  diagonal: unary(() => []),
  tridiagonal: call({ small: shapeLists("3 4; 0 1; 3 3"), large: shapeLists("130 131") }, (_, a, b) => [
    a,
    b,
    a,
  ]),
  toDense: unary(() => [], VIEW),
  astype: unary((r) => [r.pick(DTYPES)]),
  map: unary(() => [(value, position) => value + position]),
  clip: unary((r, x) => [r.pick([-1, 0, 0.5, likeRow(r, x)]), r.pick([0, 2, undefined])], ELEMENTWISE),
  where: call(
    BROADCASTS,
    (r, a, b) =>
      r.pick([
        [a, b, 0],
        [b, a, b],
        [a, 2, b],
      ]),
    ELEMENTWISE,
  ),
  accumulate: call(BROADCASTS, (_, a, b) => [a, b, -2], {
    wrap:
      (verb, { astype, toDense }) =>
      (a, b, scale) =>
        verb(astype(toDense(a), "float64"), b, scale),
  }),
  allClose: call(BROADCASTS, (r, a, b) => [a, b, { atol: r.pick([0, 9]) }]),
  norm: unary((r, x) => [{ axis: axesOf(r, x), ord: r.pick([1, 2, Infinity]) }], SUMS),
  cumprod: unary((r, x) => [axisOrAll(r, x)], { slack: 32 }),
  prod: unary((r, x) => [axesOf(r, x)], { slack: 32 }),

  get: unary((r, x) => [x.shape.map(r.below)]),
  slice: unary((r, x) => {
    const bound = () => r.below(2 * (x.shape[0] ?? 0) + 3) - (x.shape[0] ?? 0) - 1;
    return [axisOf(r, x), bound(), r.flag() ? bound() : undefined, r.pick([undefined, undefined, 2, -1, -3])];
  }),
  take: unary((r, x) => {
    const axis = axisOf(r, x);
    return [indices(r, r.pick([[], [0], [3], [2, 2], [41]]), x.shape[axis]), axis];
  }),
  takeAlongAxis: unary((r, x) => {
    const axis = axisOf(r, x);
    return [
      indices(
        r,
        x.shape.map((length, i) => (i === axis ? 3 : r.pick([length, length, 1]))),
        x.shape[axis],
      ),
      axis,
    ];
  }),
  scatterAdd: unary((r, x) => {
    const axis = axisOf(r, x);
    return [indices(r, [x.shape[axis] ?? 0], 3), axis, r.pick([3, 400])];
  }, SUMS),
  topK: unary((r, x) => [r.below(4), axisOrAll(r, x)]),
  isin: call(BROADCASTS),
  searchsorted: call(VECTORS, (r, a, b) => [core.sort(a), b, { side: r.pick(["left", "right"]) }]),

  transpose: unary((r, x) => [r.shuffled(x.shape.length)], VIEW),
  moveaxis: unary((r, x) => [axisOf(r, x), axisOf(r, x)], VIEW),
  reshape: unary(
    (r, x) => [r.pick([[-1], [-1, 1], [2, -1], [1, -1, 2], x.shape.toReversed(), [...x.shape, 1]])],
    VIEW,
  ),
  squeeze: call({ ...ANY, large: shapeLists("1×131; 67×1×9") }, (_, x) => [x, x.shape.indexOf(1)], VIEW),
  expandDims: unary((r, x) => [r.below(x.shape.length + 1)], VIEW),
  sumTo: unary((r, x) => [x.shape.slice(r.below(2)).map((length) => (r.flag() ? 1 : length))], {
    ...VIEW,
    ...SUMS,
  }),
  broadcastTo: unary((_, x) => [[2, ...x.shape.map((length) => (length === 1 ? 3 : length))]]),
  broadcastArrays: call(BROADCASTS, (_, a, b) => [[a, b]]),
  meshgrid: call(VECTORS, (r, a, b) => [[a, b], { indexing: r.pick(["xy", "ij"]) }]),
  pad: unary((r, x) => [x.shape.map(() => [r.below(3), r.below(3)]), { value: r.pick([0, 0, 1, 2.5]) }]),
  repeat: unary((r, x) =>
    r.flag() ? [r.below(4), axisOrAll(r, x)] : [r.list(x.shape[0] ?? 0, () => r.below(3)), 0],
  ),
  flip: unary((r, x) => [axesOf(r, x)]),
  roll: unary((r, x) =>
    r.flag()
      ? [r.below(9) - 4, axisOrAll(r, x)]
      : [
          [1, -7],
          [0, -1],
        ],
  ),
  tile: unary((r) => [r.list(r.below(4), () => r.below(3))]),
  split: unary((r, x) => [r.pick([1, 2, [1, x.shape[0] - 1]]), r.flag() ? 0 : axisOf(r, x)]),

  mul: call(BROADCASTS, undefined, { ...ELEMENTWISE, ...FINITE, takesNumbers: true }),
  matmul: call(PRODUCTS, undefined, { ...FINITE, ...SUMS }),
  tensordot: call(PRODUCTS, (r, a, b) => [a, b, r.pick([1, 1, 2, [[0], [-1]]])], { ...FINITE, ...SUMS }),
  dot: call(BROADCASTS, undefined, { ...FINITE, slack: 64 }),
  kron: call({ ...BROADCASTS, large: shapeLists("9×9 7×7; 67×67 1×2") }, undefined, FINITE),
  outer: call(VECTORS, undefined, FINITE),
  cross: call(VECTORS, undefined, FINITE),

  det: ofMatrix(),
  inv: ofMatrix(),
  slogdet: ofMatrix(),
  matrixPower: ofMatrix((r) => [r.below(5) - 1]),
  expm: call(MATRICES, (_, x) => [core.mul(x, 0.125)], LINEAR_ALGEBRA),
  solve: call(SYSTEMS, (r, a, b) => [conditioned(r, a), b], LINEAR_ALGEBRA),
  conjugateGradient: call(SYSTEMS, (_, a, b) => [positiveDefinite(a), b], { ...FINITE, slack: 2 ** 20 }),
  // Factors are not unique, so these compare what is.
  eigh: ofMatrix(undefined, { wrap: (verb) => (a) => verb(a).values }),
  svd: ofMatrix(undefined, { wrap: (verb) => (a) => verb(a).s }),
  qr: ofMatrix(undefined, {
    wrap:
      (verb, { matmul }) =>
      (a) =>
        matmul(verb(a).q, verb(a).r),
  }),
  factorize: ofMatrix(undefined, {
    wrap:
      (verb, { inv }) =>
      (a) =>
        inv(verb(a)),
  }),

  layerNorm: unary((r, x) => [{ gain: likeRow(r, x), bias: likeRow(r, x), epsilon: 0.1 }], {
    ...FINITE,
    ...SUMS,
  }),
  rmsNorm: unary((r, x) => [{ gain: likeRow(r, x) }], { ...FINITE, ...SUMS }),
  dropout: unary((r) => [r.pick([0, 0.5]), { seed: 1 }]),
  categorical: unary(() => [{ seed: 1 }]),
  attention: call(
    ROWS,
    (r, q, k) => [
      q,
      k,
      q,
      { causal: r.flag(), mask: r.flag() ? undefined : makeAnyKind(r, [q.shape.at(-2) ?? 1], "bool") },
    ],
    { ...FINITE, slack: 32 },
  ),
  sigmoidCrossEntropy: call(ROWS, (r, a, b) => [a, b, { reduction: r.pick(["mean", "sum", "none"]) }], {
    ...FINITE,
    ...SUMS,
  }),
  softmaxCrossEntropy: call(
    ROWS,
    (r, a, b) => [a, b, { labelSmoothing: r.pick([0, 0.1]), reduction: r.pick(["mean", "none"]) }],
    {
      ...FINITE,
      slack: 32,
    },
  ),
  softmaxCrossEntropyWithGradient: call(ROWS, undefined, { ...FINITE, slack: 32 }),
};

/** Each verb that core exports, with the way to call it if there is one. */
export const CALLS = Object.entries(core)
  .filter(([name, f]) => typeof f === "function" && !NOT_VERBS.includes(name))
  .map(([name, f]) => [name, BY_NAME[name] ?? BY_SIGNATURE[usageOf(f)?.slice(name.length)]]);

/** The verb gives on `args` what that of `reference`, a copy of core, gives on their dense twins. Returns the result. */
export function expectTwinOf(
  name,
  { wrap = (verb) => verb, slack = 1, eachElement },
  args,
  reference = core,
) {
  const options = { slack: reference === core ? slack : 4 * slack, eachElement };
  return expectTwinCall(wrap(core[name], core), args, {
    reference: wrap(reference[name], reference),
    ...options,
  });
}
