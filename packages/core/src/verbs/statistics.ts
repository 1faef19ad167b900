// Reductions that are made of sums and maxima.
import { operand } from "../dispatch/operand";
import { SOME_INFINITE, SOME_TINY, type Spread, SQUARES } from "../kernels/tally";
import {
  type AnyArray,
  type Dense,
  fail,
  floating,
  isFloat,
  type Operand,
  sizeOf,
  strict,
  truth,
  unchanged,
} from "../protocol";
import { exp, log1p } from "../scalar/exponential";
import { defineScalar, type Expr, exprOf, type Term } from "../scalar/expression";
import * as s from "../scalar/instructions";
import { reduceStandard } from "../standard/reduce";
import { div } from "./arithmetic";
import { isFull, isPlainDense, tallied } from "./composite";
import { astype } from "./convert";
import { elementwise } from "./elementwise";
import { type Formula, formula } from "./formula";
import { mean, sum } from "./reduce";
import { type Axes, type ReduceOptions, type Reduction, reduceOver, reduction, withAxis } from "./reduction";

type Axis = number | undefined;

function lengthOf({ shape }: AnyArray, axis: Axis): number {
  return axis === undefined ? sizeOf(shape) : shape[axis];
}

/** The maximum, as a constant. It serves as a shift or a scale that cancels, so its derivative would be wasted. */
export const peak = /* @__PURE__ */ reduction<(x: Operand, axis: Axis) => Operand>(
  { name: "max", combine: s.maximum, identity: -Infinity, gives: "total" },
  unchanged,
  reduceStandard,
  "flat",
);

/** True where an array stores an element, and false at its structural zeros. */
const isStored: Formula = /* @__PURE__ */ elementwise(
  /* @__PURE__ */ defineScalar({
    name: "isStored",
    dtype: truth,
    value: (_) => 1,
    expr: (x) => s.logicalOr(x, 1),
    slopes: "flat",
    absorbs: [0],
  }),
);

/**
 * Sums a formula of each element and of some values for its lane. The structural zeros of a lane all give the same term,
 * so they are counted, and the cost is that of the entries.
 */
function laneSum(name: string, arity: number, term: (...xs: Expr[]) => Term) {
  const ofAll = formula(name, arity, term);
  const ofStored = formula(
    `${name}OfStored`,
    arity + 1,
    (mask, ...xs) => s.select(mask, term(...xs), 0),
    [0],
  );
  const ofZeros = formula(`${name}OfZeros`, arity + 2, (total, count, length, ...lane) =>
    s.add(total, s.select(s.less(count, length), s.mul(s.sub(length, count), term(exprOf(0), ...lane)), 0)),
  );
  return (x: AnyArray, axis: Axis, ...lane: Operand[]): Operand => {
    const spread = lane.map((value) => (typeof value === "number" ? value : withAxis(value, x.shape, axis)));
    if (isFull(x)) return sum(ofAll(x, ...spread) as AnyArray, axis);
    const mask = isStored(x) as AnyArray;
    return ofZeros(
      sum(ofStored(mask, x, ...spread) as AnyArray, axis),
      sum(mask, axis),
      lengthOf(x, axis),
      ...lane,
    );
  };
}

/** A reduction over any axes of an array in a float dtype, from one that takes a single axis or none. */
function statistic<Options extends ReduceOptions>(
  usage: string,
  reducer: (options: Partial<Options>) => (x: AnyArray, axis: Axis) => Operand,
): Reduction<Options> {
  const [verb] = usage.split("(");
  return strict(usage, (x: Operand, axes?: Axes, options: Partial<Options> = {}) =>
    reduceOver(verb, inFloats(operand(verb, x)), axes, options.keepDims, reducer(options)),
  ) as Reduction<Options>;
}

export function inFloats(x: AnyArray): AnyArray {
  return isFloat(x.dtype) ? x : astype(x, floating(x.dtype));
}

const finiteOrZero = /* @__PURE__ */ formula("finiteOrZero", 1, (x) =>
  s.select(s.less(s.abs(x), Infinity), x, 0),
);
// Each peak gives a term of 1, which would round the small terms away. So the peaks are counted apart.
const countPeaks = /* @__PURE__ */ laneSum("isPeak", 2, (x, shift) => s.equal(x, shift));
const sumBelowPeaks = /* @__PURE__ */ laneSum("expBelowPeak", 2, (x, shift) =>
  s.sub(exp(s.sub(x, shift)), s.equal(x, shift)),
);
const shiftedLog = /* @__PURE__ */ formula("shiftedLog", 3, (peaks, rest, shift) => {
  const excess = s.add(s.sub(peaks, 1), rest);
  return s.select(s.equal(excess, -1), -Infinity, s.add(log1p(excess), shift));
});

/**
 * `log(sum(exp(x)))`, without overflow. Its gradient is the softmax, and is 0 where all the elements are −Infinity.
 * @example
 * logsumexp(dense([1000, 1000])); // => 1000.693147
 */
export const logsumexp: Reduction = /* @__PURE__ */ statistic(
  "logsumexp(x, axis, { keepDims })",
  () => (x, axis) => {
    if (lengthOf(x, axis) === 0) return shiftedLog(0, sum(x, axis), 0);
    const shift = finiteOrZero(peak(x, axis));
    return shiftedLog(countPeaks(x, axis, shift), sumBelowPeaks(x, axis, shift), shift);
  },
);

/** The exponent of a power of two near a size, whose reciprocal is a normal number too. */
function exponentNear(size: Expr): Expr {
  const limit = s.byPrecision(2 ** 126, 2 ** 1022);
  return s.exponent(s.atMost(s.atLeast(size, s.byPrecision(2 ** -126, 2 ** -1022)), limit));
}

/** An ordinary size needs no scaling and gives 1. A size of 0 or Infinity gives 0. */
const scaleFor = /* @__PURE__ */ formula("scaleFor", 1, (largest) => {
  const isBetween = (low: Term, high: Term) => s.logicalAnd(s.greater(largest, low), s.less(largest, high));
  // The bounds suit float32 in any kernel, since one that computes in float64 may store its squares as float32.
  const isOrdinary = isBetween(2 ** -20, 2 ** 20);
  return s.rarely(
    s.logicalNot(isOrdinary),
    s.select(isBetween(0, Infinity), s.powerOfTwo(exponentNear(largest)), 0),
    1,
  );
});
const magnitude: Formula = /* @__PURE__ */ elementwise(
  /* @__PURE__ */ defineScalar({
    name: "magnitude",
    dtype: unchanged,
    value: (x) => Math.abs(x),
    expr: (x) => s.abs(x),
    slopes: "flat",
  }),
);

function orOne(x: Expr): Expr {
  return s.add(x, s.equal(x, 0));
}

const sumOfSquares = /* @__PURE__ */ laneSum("scaledSquare", 3, (x, centre, scale) => {
  // The reciprocal of a power of two is exact.
  const factor = s.div(1, orOne(scale));
  const distance = s.sub(s.mul(x, factor), s.mul(centre, factor));
  return s.mul(distance, distance);
});
const scaledMean = /* @__PURE__ */ formula("scaledMean", 3, (total, divisor, scale) =>
  s.mul(s.mul(s.div(total, divisor), orOne(scale)), orOne(scale)),
);
/** The slope at 0 counts as 0. */
const scaledRoot = /* @__PURE__ */ formula("scaledRoot", 3, (total, divisor, scale) => {
  const square = s.div(total, divisor);
  return s.select(s.equal(square, 0), 0, s.mul(s.sqrt(square), orOne(scale)));
});

/** The unscaled formula in float64, or `undefined` if a square may have left its range. */
function spreadOfDense(x: Dense, axis: Axis, spread: Spread): Operand | undefined {
  const [result, flags] = tallied("variance", x, axis, SQUARES, x.dtype, spread);
  const isInDoubt =
    flags & SOME_INFINITE || (flags & SOME_TINY && x.dtype === "float64" && hasTinyElement(x.data));
  return isInDoubt ? undefined : result;
}

/** Whether an element is so small that its distance from another could underflow when squared. */
function hasTinyElement(data: ArrayLike<number>): boolean {
  for (let i = 0; i < data.length; i++) if (Math.abs(data[i]) < 1e-120 && data[i] !== 0) return true;
  return false;
}

/** A variance, a standard deviation or a Euclidean norm of floats. Each lane is scaled so that its squares stay in range. */
export function spreadOf(x: AnyArray, axis: Axis, spread: Spread): Operand {
  if (lengthOf(x, axis) === 0) return div(sum(x, axis), spread.divisor);
  const quick = isPlainDense(x) ? spreadOfDense(x, axis, spread) : undefined;
  if (quick !== undefined) return quick;
  // A variance is as large as its squares, so it need only be kept from growing with their number.
  const scale = spread.takesRoot
    ? scaleFor(peak(magnitude(x), axis))
    : 2 ** Math.ceil(Math.log2(lengthOf(x, axis)) / 2);
  const total = sumOfSquares(x, axis, spread.isCentred ? mean(x, axis) : 0, scale);
  return (spread.takesRoot ? scaledRoot : scaledMean)(total, spread.divisor, scale);
}

export interface VarianceOptions extends ReduceOptions {
  /** What is taken from the count before dividing by it: 0 by default, and 1 for the unbiased estimate. */
  readonly correction?: number | undefined;
}

function dispersion(verb: string, takesRoot: boolean): Reduction<VarianceOptions> {
  return statistic<VarianceOptions>(`${verb}(x, axis, { keepDims, correction })`, ({ correction = 0 }) => {
    if (!(typeof correction === "number" && correction >= 0))
      fail("bounds", verb, `correction is ${String(correction)}; use a number from 0`);
    return (x, axis) => {
      const count = lengthOf(x, axis) - correction;
      return spreadOf(x, axis, { isCentred: true, divisor: count > 0 ? count : NaN, takesRoot });
    };
  });
}

/**
 * The mean squared distance from the mean. It is NaN unless there are more elements than `correction`.
 * @example
 * variance(dense([1, 2, 3, 4])); // => 1.25
 * toArray(variance(dense([[1, 3], [2, 8]]), 1, { correction: 1 })); // => [2, 18]
 */
export const variance: Reduction<VarianceOptions> = /* @__PURE__ */ dispersion("variance", false);

/**
 * The square root of `variance`, even where that would overflow. Its gradient is 0 where all the elements are equal.
 * @example
 * std(dense([1e200, 3e200])); // => 1e200
 */
export const std: Reduction<VarianceOptions> = /* @__PURE__ */ dispersion("std", true);
