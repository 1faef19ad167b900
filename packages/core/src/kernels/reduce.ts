import type { Storage } from "../protocol/dtype";
import { checkFiniteTotal, checkInt32, integerDot } from "../protocol/sums";
import type { ReduceVerb } from "../protocol/verbs";
import { openReduce } from "./groups";
import { dotLoop, mendMeans, runningSums } from "./loops/reduce.gen";
import { BLOCK_BYTES } from "./memory";
import { EXACT_INTEGER_TERMS, plainReduce } from "./plain/reduce";
import { BOOL, FLOAT64, INT32, typeIndex } from "./types";

/** In the order of `Op` in assembly/reduce.ts. */
const REDUCE: readonly ReduceVerb[] = ["sum", "mean", "prod", "max", "min", "argmax", "argmin"];

/** Up to this many elements a plain loop is done before a kernel has its operands. */
const PLAIN_LENGTH = 256;
/** Narrower rows add up no faster in vectors. */
const MIN_SUM_WIDTH = 6;
/** The float64 values that a slot holds. */
const SLOT_VALUES = BLOCK_BYTES / 8;

const result = /* @__PURE__ */ new Float64Array(1);

function isArg(op: ReduceVerb): boolean {
  return op === "argmax" || op === "argmin";
}

/** Copies float64 results from a slot to `out`, and makes means of sums. */
function deliver(
  op: ReduceVerb,
  out: Storage,
  to: number,
  values: Storage,
  slot: number,
  count: number,
  length: number,
): void {
  const results = (values as Float64Array).subarray(slot / 8, slot / 8 + count);
  if (op === "mean") for (let i = 0; i < count; i++) results[i] /= length;
  out.set(results, to);
}

/** Reduces rows that each fit a block. */
function reduceRows(op: ReduceVerb, out: Storage, x: Storage, rows: number, length: number): boolean {
  const work = openReduce(BLOCK_BYTES, x);
  if (!work) return false;
  const source = work.port(x);
  const slot = work.slot();
  const block = Math.min(Math.floor(BLOCK_BYTES / source.size / length), SLOT_VALUES);
  for (let row = 0; row < rows; row += block) {
    const count = Math.min(block, rows - row);
    work.kernels.reduceRows(
      typeIndex(x),
      REDUCE.indexOf(op),
      slot,
      source.read(row * length, count * length),
      count,
      length,
    );
    deliver(op, out, row, work.home.views[FLOAT64], slot, count, length);
  }
  return true;
}

/** Reduces rows of any length, each as the reduction of its blocks' results. */
function reduceLongRows(op: ReduceVerb, out: Storage, x: Storage, rows: number, length: number): boolean {
  const work = openReduce(BLOCK_BYTES, x);
  if (!work) return false;
  const source = work.port(x);
  const slot = work.slot();
  const values = work.home.views[FLOAT64];
  const code = REDUCE.indexOf(op);
  const adds = op === "sum" || op === "mean";
  const sign = op === "max" || op === "argmax" ? 1 : -1;
  const block = BLOCK_BYTES / source.size;
  for (let row = 0; row < rows; row++) {
    let total = 0;
    let best = 0;
    for (let done = 0; done < length; done += block) {
      const count = Math.min(block, length - done);
      const address = source.read(row * length + done, count);
      work.kernels.reduceRows(typeIndex(x), code, slot, address, 1, count);
      const answer = values[slot / 8];
      if (adds) total += answer;
      else {
        const value = sign * (isArg(op) ? source.view[address / source.size + answer] : answer);
        if (done && (value <= best || Number.isNaN(best))) continue;
        best = value;
        total = isArg(op) ? done + answer : answer;
      }
    }
    out[row] = op === "mean" ? total / length : total;
  }
  return true;
}

/** Reduces down the columns of each slab, a band of columns at a time. */
function reduceColumns(
  op: ReduceVerb,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): boolean {
  const work = openReduce(BLOCK_BYTES, x);
  if (!work) return false;
  const source = work.port(x);
  const values = work.slot();
  const positions = work.slot();
  const view = work.home.views[FLOAT64];
  const code = REDUCE.indexOf(op);
  const initial = [0, 0, 1, -Infinity, Infinity, -Infinity, Infinity][code];
  const block = inner > SLOT_VALUES ? 1 : Math.floor(BLOCK_BYTES / source.size / inner);
  for (let slab = 0; slab < outer; slab++) {
    for (let column = 0; column < inner; column += SLOT_VALUES) {
      const width = Math.min(SLOT_VALUES, inner - column);
      view.fill(initial, values / 8, values / 8 + width + 1);
      if (isArg(op)) view.fill(0, positions / 8, positions / 8 + width);
      for (let row = 0; row < length; row += block) {
        const count = Math.min(block, length - row);
        const address = source.read((slab * length + row) * inner + column, count * width);
        work.kernels.reduceColumns(typeIndex(x), code, values, positions, address, row, count, width);
      }
      deliver(op, out, slab * inner + column, view, isArg(op) ? positions : values, width, length);
    }
  }
  return true;
}

function reduceInBlocks(
  op: ReduceVerb,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): boolean {
  const type = typeIndex(x);
  const adds = op === "sum" || op === "mean";
  // The kernels' float64 totals of integers have to be exact.
  if (type === INT32 && (op === "prod" || (adds && length > EXACT_INTEGER_TERMS))) return false;
  if (adds && (inner > 1 ? inner : length) < MIN_SUM_WIDTH) return false;
  if (inner > 1) return length * inner > PLAIN_LENGTH && reduceColumns(op, out, x, outer, length, inner);
  if (type === BOOL || op === "prod") return false;
  return (length > SLOT_VALUES ? reduceLongRows : reduceRows)(op, out, x, outer, length);
}

/** Reduces the middle axis of `x`, which is `[outer, length, inner]`. Totals are kept in float64, and must fit `out`. */
export function reduceAxis(
  op: ReduceVerb,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): void {
  if (!out.length) return;
  const checks = typeIndex(out) === INT32 && (op === "sum" || op === "prod");
  const totals = checks ? new Float64Array(out.length) : out;
  if (x.length <= PLAIN_LENGTH || !reduceInBlocks(op, totals, x, outer, length, inner))
    plainReduce(op, totals, x, outer, length, inner);
  if (checks) for (let i = 0; i < out.length; i++) out[i] = checkInt32(op, totals[i]);
  else if (op === "mean" && typeIndex(x) === FLOAT64) mendMeans[FLOAT64](out, x, outer, length, inner);
}

/** Reduces all of `x` in float64. Extremes propagate NaN, and their positions are of the first NaN or the first extreme. */
export function reduceAll(op: ReduceVerb, x: Storage): number {
  reduceAxis(op, result, x, 1, x.length, 1);
  if (op !== "prod" || typeIndex(x) !== INT32 || Number.isSafeInteger(result[0])) return result[0];
  checkFiniteTotal(op, result[0]);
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
  const work = a.length > PLAIN_LENGTH && type < INT32 && openReduce(BLOCK_BYTES, a, b);
  if (!work) return dotLoop[type](a, b);
  const left = work.port(a);
  const right = work.port(b);
  const block = BLOCK_BYTES / left.size;
  let total = 0;
  for (let start = 0; start < a.length; start += block) {
    const length = Math.min(block, a.length - start);
    const address = left.read(start, length);
    total += work.kernels.dot(type, address, a === b ? address : right.read(start, length), length);
  }
  return total;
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
    typeIndex(x) >= INT32 ||
    Number.isFinite(reduceAll("sum", x)) ||
    (x as Float64Array).every(Number.isFinite)
  );
}
