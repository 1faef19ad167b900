// Sums of rows by key, behind every scatter-add and sparse product. The host sorts the keys, so the device
// needs no atomics and adds in a fixed order: a run gives the same bits each time.
import { groupByKey } from "@structured-arrays/core/kernels";
import type { DType } from "@structured-arrays/core/protocol";
import type { Keys } from "../arrays/patterned";
import { allocate, Flipped, type Stored, type Strided, scalarType, stridesOf } from "../arrays/stored";
import type { Lease } from "../runtime/memory";
import { type Runtime, WORK_PER_ELEMENT } from "../runtime/runtime";
import { kernel, lanesFor, type ScalarType, vectorOf } from "../runtime/shader";
import { arithmetic, overflowOf } from "./arithmetic";

/** One pass. Its table holds the row that each term reads, then where each of `count` segments starts and ends. */
interface Pass {
  readonly count: number;
  readonly terms: number;
  readonly table: Lease;
}

export interface Segments<K extends Keys = Keys> {
  /** The distinct keys, ascending. */
  readonly keys: K;
  readonly passes: readonly Pass[];
}

/** The most terms that one thread adds. Longer segments are summed as a tree, which is parallel and accurate. */
const PIECE = 64;

function passesOver(gpu: Runtime, table: Int32Array, count: number, longest: number): Pass[] {
  const terms = table.length - count - 1;
  if (longest <= PIECE) return [{ count, terms, table: gpu.write(table) }];
  const starts: number[] = [];
  const firstPieces = [0];
  for (let segment = terms; segment < terms + count; segment++) {
    for (let term = table[segment]; term < table[segment + 1]; term += PIECE) starts.push(term);
    firstPieces.push(starts.length);
  }
  const pieces = starts.length;
  starts.push(terms);
  const ofPieces = new Int32Array(terms + starts.length);
  ofPieces.set(table.subarray(0, terms));
  ofPieces.set(starts, terms);
  const ofSums = new Int32Array(pieces + firstPieces.length);
  for (let piece = 0; piece < pieces; piece++) ofSums[piece] = piece;
  ofSums.set(firstPieces, pieces);
  return [...passesOver(gpu, ofPieces, pieces, PIECE), ...passesOver(gpu, ofSums, count, longest / PIECE)];
}

/**
 * Groups terms by key, in their own order, and skips those whose key is −1. Term `i` reads row `i`, unless
 * `rows` says otherwise. Weights go by the grouped order, so terms that have them must come with ascending keys.
 */
export function planSegments<K extends Keys>(gpu: Runtime, keys: K, rows?: Int32Array): Segments<K> {
  const { distinct, table, longest } = groupByKey(keys);
  if (rows) for (let i = 0; i < keys.length; i++) table[i] = rows[table[i]];
  return { keys: distinct, passes: passesOver(gpu, table, distinct.length, longest) };
}

const segmentKernel = /* @__PURE__ */ kernel(
  "segments",
  (type: ScalarType, from: ScalarType, weight: ScalarType | "", masked: boolean, lanes: number) => ({
    reads: {
      x: vectorOf(from, lanes),
      table: "u32",
      ...(weight && { weights: weight }),
      ...(masked && { mask: vectorOf("i32", lanes) }),
    },
    writes: { out: "V" },
    params: { terms: "u32", width: "u32", rowStride: "u32", stride: "u32" },
    refuses: overflowOf(type),
    declarations: `alias V = ${vectorOf(type, lanes)}; ${arithmetic(type, lanes)}`,
    body: `
      let segment = p.terms + item / p.width;
      let column = item % p.width * p.stride;
      let end = table[segment + 1];
      var total = V();
      for (var term = table[segment]; term < end; term++) {
        let at = table[term] * p.rowStride + column;
        let value = ${weight ? `times(V(${type}(weights[term])), V(x[at]))` : "V(x[at])"};
        total = plus(total, ${masked ? `select(V(), value, ${vectorOf("bool", lanes)}(mask[at]))` : "value"});
      }
      out[item] = total;`,
  }),
);

/** What multiplies each term, and where `x`, which must then be row-major, has elements that count. */
export interface Factors {
  readonly weights?: Stored;
  readonly mask?: Stored | undefined;
}

function runPass(
  { count, terms, table }: Pass,
  x: Strided,
  dtype: DType,
  { weights, mask }: Factors,
): Stored {
  const width = x.shape[1];
  const out = allocate(x.gpu, dtype, [count, width]);
  const lanes = x instanceof Flipped ? 1 : lanesFor(width);
  const [rowStride, stride] = stridesOf(x);
  const weight = weights ? scalarType(weights.dtype) : "";
  const args = {
    out: out.buffer,
    x: x.buffer,
    table,
    weights: weights?.buffer,
    mask: mask?.buffer,
    terms,
    width: width / lanes,
    rowStride: rowStride / lanes,
    stride,
  };
  const shader = segmentKernel(scalarType(dtype), scalarType(x.dtype), weight, !!mask, lanes);
  x.gpu.launch(shader, out.size / lanes, args, terms * width * WORK_PER_ELEMENT);
  return out;
}

/** A matrix with a row for each distinct key: the sum of its terms' rows of `x`, each times its weight. */
export function sumSegments({ passes }: Segments, x: Strided, dtype: DType, factors: Factors = {}): Stored {
  let sums = runPass(passes[0], x, dtype, factors);
  for (let i = 1; i < passes.length; i++) sums = runPass(passes[i], sums, dtype, {});
  return sums;
}
