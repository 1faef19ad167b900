import type { Storage } from "../protocol/dtype";
import { adds, canOverflow, directionOf, type FoldFacts, multiplies, SUM } from "../protocol/fold";
import { checkFiniteTotal, checkInt32, integerDot } from "../protocol/sums";
import { reduceKernels } from "./groups";
import { dotLoop, mendMeans, runningSums } from "./loops/reduce.gen";
import { BLOCK_BYTES, PLAIN_LENGTH } from "./memory";
import { EXACT_INTEGER_TERMS, plainReduce } from "./plain/reduce";
import { BOOL, FLOAT64, INT32, typeIndex } from "./types";
import { withWorkspace } from "./workspace";

/** About how many nanoseconds a kernel takes for each byte. */
const COST_PER_BYTE = 0.03;
/** Narrower rows add up no faster in vectors. */
const MIN_SUM_WIDTH = 6;
/** The float64 values that a block holds. */
const BLOCK_VALUES = BLOCK_BYTES / 8;

const result = /* @__PURE__ */ new Float64Array(1);

/** Copies float64 results from scratch to `out`, and makes means of sums. */
function deliver(
  fold: FoldFacts,
  out: Storage,
  to: number,
  values: Storage,
  slot: number,
  count: number,
  length: number,
): void {
  const results = (values as Float64Array).subarray(slot / 8, slot / 8 + count);
  if (fold.gives === "mean") for (let i = 0; i < count; i++) results[i] /= length;
  out.set(results, to);
}

/** Reduces rows that each fit a block. */
function reduceRows(fold: FoldFacts, out: Storage, x: Storage, rows: number, length: number): boolean {
  const rowBytes = length * x.BYTES_PER_ELEMENT;
  return withWorkspace(reduceKernels, [x], { cost: COST_PER_BYTE * x.byteLength }, (work) =>
    work.forEachBlock(rows, rowBytes + 8, (row, count) => {
      const results = work.reserve(8 * count);
      work.run(
        "reduceRows",
        typeIndex(x),
        directionOf(fold),
        +(fold.gives === "position"),
        results,
        work.read(x, row * length, count * length),
        count,
        length,
      );
      work.afterwards(() => deliver(fold, out, row, work.heap.views[FLOAT64], results, count, length));
    }),
  );
}

/** Reduces rows of any length, each as the reduction of its blocks' results. */
function reduceLongRows(fold: FoldFacts, out: Storage, x: Storage, rows: number, length: number): boolean {
  const sign = directionOf(fold);
  const size = x.BYTES_PER_ELEMENT;
  const block = BLOCK_BYTES / size;
  return withWorkspace(reduceKernels, [x], {}, (work) => {
    const result = work.reserve(8);
    const scratch = work.reserve(BLOCK_BYTES);
    const [view, values] = [work.viewFor(x), work.heap.views[FLOAT64]];
    for (let row = 0; row < rows; row++) {
      let total = 0;
      let best = 0;
      for (let done = 0; done < length; done += block) {
        const count = Math.min(block, length - done);
        const address = work.read(x, row * length + done, count, scratch);
        work.kernels.reduceRows(typeIndex(x), sign, +(fold.gives === "position"), result, address, 1, count);
        const answer = values[result / 8];
        if (adds(fold)) total += answer;
        else {
          const value = sign * (fold.gives === "position" ? view[address / size + answer] : answer);
          if (done && (value <= best || Number.isNaN(best))) continue;
          best = value;
          total = fold.gives === "position" ? done + answer : answer;
        }
      }
      out[row] = fold.gives === "mean" ? total / length : total;
    }
  });
}

/** Reduces down the columns of each matrix, a band of columns at a time. */
function reduceColumns(
  fold: FoldFacts,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): boolean {
  const block = inner > BLOCK_VALUES ? 1 : Math.floor(BLOCK_BYTES / x.BYTES_PER_ELEMENT / inner);
  return withWorkspace(reduceKernels, [x], {}, (work) => {
    const values = work.reserve(8 * Math.min(inner, BLOCK_VALUES));
    const positions = work.reserve(8 * Math.min(inner, BLOCK_VALUES));
    const scratch = work.reserve(BLOCK_BYTES);
    const view = work.heap.views[FLOAT64];
    for (let matrix = 0; matrix < outer; matrix++) {
      for (let column = 0; column < inner; column += BLOCK_VALUES) {
        const width = Math.min(BLOCK_VALUES, inner - column);
        view.fill(fold.identity, values / 8, values / 8 + width + 1);
        if (fold.gives === "position") view.fill(0, positions / 8, positions / 8 + width);
        for (let row = 0; row < length; row += block) {
          const count = Math.min(block, length - row);
          const address = work.read(x, (matrix * length + row) * inner + column, count * width, scratch);
          work.kernels.reduceColumns(
            typeIndex(x),
            directionOf(fold),
            +multiplies(fold),
            values,
            positions,
            address,
            row,
            count,
            width,
          );
        }
        deliver(
          fold,
          out,
          matrix * inner + column,
          view,
          fold.gives === "position" ? positions : values,
          width,
          length,
        );
      }
    }
  });
}

function reduceInBlocks(
  fold: FoldFacts,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): boolean {
  const type = typeIndex(x);
  // The kernels' float64 totals of integers have to be exact.
  if (type === INT32 && (multiplies(fold) || (adds(fold) && length > EXACT_INTEGER_TERMS))) return false;
  if (adds(fold) && (inner > 1 ? inner : length) < MIN_SUM_WIDTH) return false;
  if (inner > 1) return length * inner > PLAIN_LENGTH && reduceColumns(fold, out, x, outer, length, inner);
  if (type === BOOL || multiplies(fold)) return false;
  return (length > BLOCK_VALUES ? reduceLongRows : reduceRows)(fold, out, x, outer, length);
}

/** Reduces the middle axis of `x`, which is `[outer, length, inner]`. Totals are kept in float64, and must fit `out`. */
export function reduceAxis(
  fold: FoldFacts,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): void {
  if (!out.length) return;
  const checks = typeIndex(out) === INT32 && canOverflow(fold);
  const totals = checks ? new Float64Array(out.length) : out;
  if (x.length <= PLAIN_LENGTH || !reduceInBlocks(fold, totals, x, outer, length, inner))
    plainReduce(fold, totals, x, outer, length, inner);
  if (checks) for (let i = 0; i < out.length; i++) out[i] = checkInt32(fold.name, totals[i]);
  else if (fold.gives === "mean" && typeIndex(x) === FLOAT64)
    mendMeans[FLOAT64](out, x, outer, length, inner);
}

/** Reduces all of `x` in float64. Extremes propagate NaN, and their positions are of the first NaN or the first extreme. */
export function reduceAll(fold: FoldFacts, x: Storage): number {
  reduceAxis(fold, result, x, 1, x.length, 1);
  if (!multiplies(fold) || typeIndex(x) !== INT32 || Number.isSafeInteger(result[0])) return result[0];
  checkFiniteTotal(fold.name, result[0]);
  return Number((x as Int32Array).reduce((total, factor) => total * BigInt(factor), BigInt(1)));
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
    withWorkspace(reduceKernels, [a, b], {}, (work) => {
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
    typeIndex(x) >= INT32 || Number.isFinite(reduceAll(SUM, x)) || (x as Float64Array).every(Number.isFinite)
  );
}
