// Sums, and what is made of them. They are apart from the other reductions, since every gradient needs them.
import type { Storage } from "../protocol/dtype";
import { type FoldFacts, SUM } from "../protocol/fold";
import { checkInt32, integerDot } from "../protocol/sums";
import { sumKernels } from "./groups";
import { dotLoop, runningSums, sums } from "./loops/reduce.gen";
import { BLOCK_BYTES, PLAIN_LENGTH } from "./memory";
import { longIntegerSums, mendMeans } from "./plain/sums";
import { reduceInBlocks } from "./reduce-blocks";
import { FLOAT64, INT32, typeIndex } from "./types";
import { withWorkspace } from "./workspace";

/** Narrower rows add up no faster in vectors. */
const MIN_SUM_WIDTH = 6;
/** A float64 holds the sum of this many int32 values exactly. */
const EXACT_INTEGER_TERMS = 4194304;

const result = /* @__PURE__ */ new Float64Array(1);

/** `reduceAxis` for a fold that adds. */
export function sumAxis(
  fold: FoldFacts,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): void {
  if (!out.length) return;
  const type = typeIndex(x);
  const isMean = fold.gives === "mean";
  const checks = typeIndex(out) === INT32 && !isMean;
  const totals = checks ? new Float64Array(out.length) : out;
  const isLong = type === INT32 && length > EXACT_INTEGER_TERMS;
  const isNarrow = (inner > 1 ? inner : length) < MIN_SUM_WIDTH;
  if (isLong && !isMean) longIntegerSums(totals, x, outer, length, inner);
  else if (isLong || isNarrow || !reduceInBlocks(sumKernels, fold, totals, x, outer, length, inner))
    sums[type](totals, x, outer, length, inner, isMean ? length : 1);
  if (checks) for (let i = 0; i < out.length; i++) out[i] = checkInt32(fold.name, totals[i]);
  else if (isMean && type === FLOAT64) mendMeans(out, x, outer, length, inner);
}

/** `reduceAll` for a fold that adds. */
export function sumAll(fold: FoldFacts, x: Storage): number {
  sumAxis(fold, result, x, 1, x.length, 1);
  return result[0];
}

/** Running sums along the middle axis of `x`, which is `[outer, length, inner]`. */
export function cumsum(out: Storage, x: Storage, outer: number, length: number, inner: number): void {
  if (out.length) runningSums[typeIndex(x)](out, x, outer, length, inner);
}

/** The sum of products, in float64. */
export function dot(a: Storage, b: Storage): number {
  const type = typeIndex(a);
  // Squares cannot cancel.
  if (type === INT32 && a !== b) return integerDot(a, b);
  const size = a.BYTES_PER_ELEMENT;
  let total = 0;
  const done =
    a.length > PLAIN_LENGTH &&
    type < INT32 &&
    withWorkspace(sumKernels, [a, b], {}, (work) => {
      const addBlock = (start: number, length: number) => {
        const address = work.read(a, start, length);
        total += work.kernels.dot(type, address, a === b ? address : work.read(b, start, length), length);
      };
      work.forEachBlock(a.length, 2 * size, addBlock, BLOCK_BYTES / size);
    });
  return done ? total : dotLoop[type](a, b);
}

/** The Euclidean norm, which neither overflows nor underflows where the answer fits. */
export function norm(x: Storage): number {
  const squares = dot(x, x);
  // The squares of the other types always fit a float64.
  if (!(squares < 1e-280 || squares === Infinity) || typeIndex(x) !== FLOAT64) return Math.sqrt(squares);
  const scale = squares < 1 ? 2 ** 600 : 2 ** -600;
  let total = 0;
  for (let i = 0; i < x.length; i++) total += x[i] * scale * (x[i] * scale);
  return Math.sqrt(total) / scale;
}

/** Whether no element is NaN or infinite. */
export function allFinite(x: Storage): boolean {
  // Only a sum that overflows needs a second look.
  return (
    typeIndex(x) >= INT32 || Number.isFinite(sumAll(SUM, x)) || (x as Float64Array).every(Number.isFinite)
  );
}
