// Sums of rows by key, behind every scatter-add and sparse product. The host sorts the keys, so the device
// needs no atomics and adds in a fixed order: a run gives the same bits each time.
import type { DType } from "@structured-arrays/core/protocol";
import type { Keys } from "../arrays/patterned";
import { allocate, Flipped, type Stored, type Strided, scalarType, stridesOf } from "../arrays/stored";
import type { Lease } from "../runtime/memory";
import type { Runtime } from "../runtime/runtime";
import { kernel, lanesFor, type ScalarType, vectorOf } from "../runtime/shader";
import { rankKeys } from "./ranks";

/** One pass. Its table holds where each of `count` segments starts and ends, then the row that each term reads. */
interface Pass {
  readonly count: number;
  readonly table: Lease;
}

export interface Segments<K extends Keys = Keys> {
  /** The distinct keys, ascending. */
  readonly keys: K;
  readonly passes: readonly Pass[];
}

/** The most terms that one thread adds before a second pass pays. */
const SHORT = 64;

/** A pass over segments whose term `i` reads row `i`, or else `rows[i]`. */
function passOver(gpu: Runtime, starts: ArrayLike<number>, rows?: Int32Array): Pass {
  const terms = starts[starts.length - 1];
  const table = new Int32Array(starts.length + terms);
  table.set(starts);
  if (rows) table.set(rows, starts.length);
  else for (let term = 0; term < terms; term++) table[starts.length + term] = term;
  return { count: starts.length - 1, table: gpu.write(table) };
}

/** Cuts long segments into about √length pieces, so that one frequent key does not leave one thread working. */
function inTwoPasses(gpu: Runtime, starts: Int32Array, rows: Int32Array, longest: number): Pass[] {
  const piece = Math.max(SHORT / 2, Math.ceil(Math.sqrt(longest)));
  const pieceStarts = [];
  const firstPieces = new Int32Array(starts.length);
  for (let s = 1; s < starts.length; s++) {
    for (let term = starts[s - 1]; term < starts[s]; term += piece) pieceStarts.push(term);
    firstPieces[s] = pieceStarts.length;
  }
  pieceStarts.push(rows.length);
  return [passOver(gpu, pieceStarts, rows), passOver(gpu, firstPieces)];
}

/**
 * Groups terms by key, in their own order, and skips those whose key is −1. Term `i` reads row `i`, unless
 * `rows` says otherwise. Weights go by the grouped order, so terms that have them must come with ascending keys.
 */
export function planSegments<K extends Keys>(gpu: Runtime, keys: K, rows?: Int32Array): Segments<K> {
  const { distinct, ranks } = rankKeys(keys);
  const count = distinct.length;
  const table = new Int32Array(count + 1 + ranks.length);
  for (let i = 0; i < ranks.length; i++) if (ranks[i] >= 0) table[ranks[i]]++;
  let longest = 0;
  for (let s = 0; s < count; s++) {
    longest = Math.max(longest, table[s]);
    if (s > 0) table[s] += table[s - 1];
  }
  const terms = count && table[count - 1];
  table[count] = terms;
  // Filling each segment from its end turns the table of ends into one of starts.
  for (let i = ranks.length - 1; i >= 0; i--) {
    if (ranks[i] >= 0) table[count + 1 + --table[ranks[i]]] = rows ? rows[i] : i;
  }
  if (longest <= SHORT) return { keys: distinct, passes: [{ count, table: gpu.write(table) }] };
  const grouped = table.subarray(count + 1, count + 1 + terms);
  return { keys: distinct, passes: inTwoPasses(gpu, table.subarray(0, count + 1), grouped, longest) };
}

const segmentKernel = /* @__PURE__ */ kernel(
  "segments",
  (type: ScalarType, from: ScalarType, weight: ScalarType | "", lanes: number) => ({
    reads: { x: vectorOf(from, lanes), table: "u32", ...(weight && { weights: weight }) },
    writes: { out: vectorOf(type, lanes) },
    params: { count: "u32", width: "u32", rowStride: "u32", stride: "u32" },
    body: `
      let segment = item / p.width;
      let column = item % p.width * p.stride;
      let end = table[segment + 1];
      var total = ${vectorOf(type, lanes)}();
      for (var term = table[segment]; term < end; term++) {
        let value = ${vectorOf(type, lanes)}(x[table[p.count + 1 + term] * p.rowStride + column]);
        total += ${weight ? `${type}(weights[term]) * value` : "value"};
      }
      out[item] = total;`,
  }),
);

function runPass({ count, table }: Pass, x: Strided, dtype: DType, weights?: Stored): Stored {
  const out = allocate(x.gpu, dtype, [count, x.shape[1]]);
  const lanes = x instanceof Flipped ? 1 : lanesFor(x.shape[1]);
  const [rowStride, stride] = stridesOf(x);
  const weight = weights ? scalarType(weights.dtype) : "";
  x.gpu.launch(segmentKernel(scalarType(dtype), scalarType(x.dtype), weight, lanes), out.size / lanes, {
    out: out.buffer,
    x: x.buffer,
    table,
    weights: weights?.buffer,
    count,
    width: x.shape[1] / lanes,
    rowStride: rowStride / lanes,
    stride,
  });
  return out;
}

/** A matrix with a row for each distinct key: the sum of its terms' rows of `x`, each times its weight. */
export function sumSegments({ passes }: Segments, x: Strided, dtype: DType, weights?: Stored): Stored {
  const sums = runPass(passes[0], x, dtype, weights);
  return passes.length > 1 ? runPass(passes[1], sums, dtype) : sums;
}
