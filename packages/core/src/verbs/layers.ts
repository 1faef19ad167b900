// Layers of neural networks. They are composites, so that `jit` can fuse them with what surrounds them.
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  broadcastShapes,
  checkAxis,
  checkStorable,
  choose,
  fail,
  floating,
  hasStructuralZeros,
  innermost,
  type Operand,
  type Result,
  type Shape,
  showList,
  sizeOf,
  strict,
} from "../protocol";
import { defineScalar, type Expr } from "../scalar/expression";
import * as s from "../scalar/instructions";
import { hypot } from "../scalar/power";
import { checkFlag } from "./arguments";
import { div, mul, hypot as sizeFrom, square } from "./arithmetic";
import { greaterEqual } from "./comparison";
import { constant, gridOf, isFull, isPlainDense } from "./composite";
import { any } from "./counting";
import { elementwise } from "./elementwise";
import { type Formula, formula } from "./formula";
import { checkBroadcast, swapLastAxes } from "./layout";
import { matmul } from "./matmul";
import { mean } from "./reduce";
import { withAxis } from "./reduction";
import { softmax } from "./softmax";
import { inFloats, peak, spreadOf } from "./statistics";
import { where } from "./where";

export interface RmsNormOptions<P extends Operand = Operand> {
  /** What the result is multiplied by, usually a vector as long as the last axis. */
  readonly gain?: P | undefined;
  /** What is added to the mean square before its root is taken; 1e-5 by default. */
  readonly epsilon?: number | undefined;
}

export interface LayerNormOptions<P extends Operand = Operand, B extends Operand = Operand>
  extends RmsNormOptions<P> {
  /** What is added last. */
  readonly bias?: B | undefined;
}

const KEEP = { keepDims: true } as const;

/** Half of `x − centre`, which cannot overflow. */
const halfDistance = (x: Expr, centre: Expr) => s.sub(s.mul(x, 0.5), s.mul(centre, 0.5));

const sizeOfHalf: Formula = /* @__PURE__ */ elementwise(
  /* @__PURE__ */ defineScalar({
    name: "sizeOfHalf",
    dtype: floating,
    value: (x, centre) => Math.abs(x / 2 - centre / 2),
    expr: (x, centre) => s.abs(halfDistance(x, centre)),
    slopes: "flat",
  }),
);
/** The reciprocal of a power of two near `size`, as far as that lies from `least` to `most`. */
const inverseScale = /* @__PURE__ */ formula("inverseScale", 3, (size, least, most) =>
  s.powerOfTwo(s.neg(s.exponent(s.atMost(s.atLeast(size, least), most)))),
);
const scaledDistance = /* @__PURE__ */ formula("scaledDistance", 3, (x, centre, scale) =>
  s.mul(halfDistance(x, centre), scale),
);
/** Its slope is written from its result, so that a backward pass has one array fewer to read. */
const inverseRoot: Formula = /* @__PURE__ */ elementwise(
  /* @__PURE__ */ defineScalar({
    name: "inverseRoot",
    dtype: floating,
    value: (x, epsilon) => 1 / Math.sqrt(x + epsilon),
    expr: (x, epsilon) => s.div(1, s.sqrt(s.add(x, epsilon))),
    slopes: (y) => Array(2).fill(s.mul(s.mul(y, y), s.mul(y, -0.5))),
  }),
);
const rescaled = /* @__PURE__ */ formula(
  "rescaled",
  3,
  (x, factor, gain) => s.mul(s.mul(x, factor), gain),
  [0],
);
const rescaledAndMoved = /* @__PURE__ */ formula("rescaledAndMoved", 4, (x, factor, gain, bias) =>
  s.add(s.mul(s.mul(x, factor), gain), bias),
);
const overSpread = /* @__PURE__ */ formula(
  "overSpread",
  4,
  (x, spread, floor, gain) => s.mul(s.div(x, hypot(spread, floor)), gain),
  [0],
);
const overSize = /* @__PURE__ */ formula("overSize", 3, (x, size, gain) => s.mul(s.div(x, size), gain));
const standardised = /* @__PURE__ */ formula("standardised", 5, (x, centre, size, gain, bias) =>
  s.add(s.mul(s.div(halfDistance(x, centre), s.mul(size, 0.5)), gain), bias),
);

const hasZeros = (x: Operand) => hasStructuralZeros(innermost(x));

function normalise(
  verb: string,
  given: AnyArray,
  isCentred: boolean,
  { gain = 1, bias, epsilon = 1e-5 }: LayerNormOptions,
): Operand {
  const x = inFloats(operand(verb, given));
  checkAxis(verb, -1, x.shape.length);
  if (!(typeof epsilon === "number" && epsilon >= 0))
    fail("bounds", verb, `epsilon is ${String(epsilon)}; use a number from 0`);
  for (const p of [gain, bias ?? 0]) checkBroadcast(verb, operand(verb, p).shape, x.shape);
  const last = x.shape.length - 1;
  const floor = Math.sqrt(epsilon);
  const spread = () =>
    withAxis(spreadOf(x, last, { isCentred, divisor: x.shape[last], takesRoot: true }), x.shape, last);
  // A factor for each row would cost more than the entries of an array whose rows are mostly empty.
  if (!isCentred && !isFull(x)) return overSpread(x, spread(), floor, gain);
  if (!isCentred && choose(x, hasZeros)) return mul(div(x, sizeFrom(spread(), floor)), gain);
  checkStorable(verb, isFull(x) ? 0 : sizeOf(x.shape));
  const centre = isCentred ? mean(x, last, KEEP) : 0;
  if (isPlainDense(x) || x.shape[last] === 0) {
    const size = sizeFrom(spread(), floor);
    return isCentred ? standardised(x, centre, size, gain, bias ?? 0) : overSize(x, size, gain);
  }
  // Each row is scaled by a power of two, which changes no digit, so that its squares and their slopes stay in range.
  const most = x.dtype === "float32" ? 2 ** 126 : 2 ** 1022;
  const largest = withAxis(peak(sizeOfHalf(x, centre), last), x.shape, last);
  const scale = inverseScale(largest, Math.max(floor / 2, 1 / most), most);
  const scaled = scaledDistance(x, centre, scale) as AnyArray;
  const factor = inverseRoot(mean(square(scaled), last, KEEP), square(mul(scale, floor / 2)));
  return bias === undefined ? rescaled(scaled, factor, gain) : rescaledAndMoved(scaled, factor, gain, bias);
}

/**
 * `(x − mean) / √(variance + epsilon) · gain + bias`, with the mean and the variance of the last axis.
 * @example
 * toArray(layerNorm(dense([[1, 3], [0, 10]]), { bias: dense([5, 5]), epsilon: 0 })); // => [[4, 6], [4, 6]]
 */
export const layerNorm = /* @__PURE__ */ strict(
  "layerNorm(x, { gain, bias, epsilon })",
  <X extends AnyArray, G extends Operand = number, B extends Operand = number>(
    x: X,
    options: LayerNormOptions<G, B> = {},
  ) => normalise("layerNorm", x, true, options) as Result<X | G | B>,
);

/**
 * `x / √(mean(x²) + epsilon) · gain`, with the mean of the last axis. It keeps the structure of `x`.
 * @example
 * toArray(rmsNorm(dense([2, -2]), { gain: 3, epsilon: 0 })); // => [3, -3]
 */
export const rmsNorm = /* @__PURE__ */ strict(
  "rmsNorm(x, { gain, epsilon })",
  <X extends AnyArray, G extends Operand = number>(x: X, options: RmsNormOptions<G> = {}) =>
    normalise("rmsNorm", x, false, options) as Result<X | G>,
);

export interface AttentionOptions {
  /** Whether query `i` sees only the keys up to `i`. */
  readonly causal?: boolean | undefined;
  /** True where a query may see a key. It broadcasts to `[..., queries, keys]`. */
  readonly mask?: AnyArray | undefined;
}

function scoresShape(q: Shape, k: Shape, v: Shape): Shape {
  if (Math.min(q.length, k.length, v.length) < 2 || q.at(-1) !== k.at(-1) || k.at(-2) !== v.at(-2)) {
    const shapes = [q, k, v].map(showList).join(", ");
    fail(
      "shape",
      "attention",
      `got ${shapes}; use [..., queries, width], [..., keys, width] and [..., keys, any width]`,
    );
  }
  const batch = [k, v].reduce(
    (all, shape) => broadcastShapes("attention", all, shape.slice(0, -2)),
    q.slice(0, -2),
  );
  return [...batch, q[q.length - 2], k[k.length - 2]];
}

const scaledWhere = /* @__PURE__ */ formula("scaledWhere", 4, (allowed, score, scale, hidden) =>
  s.select(allowed, s.mul(score, scale), hidden),
);
const both = /* @__PURE__ */ elementwise<(a: AnyArray, b: AnyArray) => AnyArray>(s.logicalAnd);

/**
 * `softmax(q·kᵀ / √width)·v`, for arrays of shape `[..., tokens, width]` whose leading axes broadcast. A query that may
 * see no key gives zeros.
 * @example
 * const tokens = dense([[1, 0], [1, 0]]);
 * toArray(attention(tokens, tokens, dense([[2], [4]]), { causal: true })); // => [[2], [3]]
 */
export const attention = /* @__PURE__ */ strict(
  "attention(q, k, v, { causal, mask })",
  <Q extends AnyArray, K extends AnyArray, V extends AnyArray>(
    queries: Q,
    keys: K,
    values: V,
    options: AttentionOptions = {},
  ): Result<Q | K | V> => {
    const verb = "attention";
    const [q, k, v] = [queries, keys, values].map((x) => operand(verb, x));
    const shape = scoresShape(q.shape, k.shape, v.shape);
    const mask = options.mask === undefined ? undefined : operand(verb, options.mask);
    if (mask) checkBroadcast(verb, mask.shape, shape);
    const scale = (q.shape[q.shape.length - 1] || 1) ** -0.5;
    const isCausal = checkFlag(verb, "causal", options.causal);
    if (!mask && !isCausal) return matmul(softmax(matmul(mul(q, scale), swapLastAxes(k))), v) as never;
    const scores = matmul(q, swapLastAxes(k));
    const attend = (allowed: AnyArray, hidden: Operand) =>
      matmul(softmax(scaledWhere(allowed, scores, scale, hidden) as AnyArray), v);
    const past = isCausal ? greaterEqual(...gridOf(verb, scores)) : undefined;
    if (!mask) return attend(past as AnyArray, -Infinity) as never;
    const allowed = past ? both(mask, past) : mask.dtype === "bool" ? mask : both(mask, mask);
    const seesAny = allowed.shape.length > 0 ? any(allowed, -1, KEEP) : allowed;
    // A row with no key gets equal scores, since all −Infinity would make NaN of it and of its gradient.
    const hidden = where(seesAny, -Infinity, constant([], floating(scores.dtype), 0));
    return where(seesAny, attend(allowed, hidden), 0) as never;
  },
);
