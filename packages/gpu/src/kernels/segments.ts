// Sums of rows by key, behind every scatter-add and sparse product. The host sorts the keys, so the device
// needs no atomics and adds in a fixed order: a run gives the same bits each time.
import { ascendingOrder, type DType } from "@structured-arrays/core/protocol";
import type { Keys } from "../arrays/patterned";
import { allocate, Flipped, type Stored, type Strided, scalarType, stridesOf } from "../arrays/stored";
import type { Lease } from "../runtime/memory";
import type { Runtime } from "../runtime/runtime";
import { kernel, lanesFor, type ScalarType, vectorOf } from "../runtime/shader";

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

function upload(gpu: Runtime, starts: ArrayLike<number>, rows: ArrayLike<number>): Pass {
  const table = new Int32Array(starts.length + rows.length);
  table.set(starts);
  table.set(rows, starts.length);
  return { count: starts.length - 1, table: gpu.write(table) };
}

function identity(length: number): Int32Array {
  const order = new Int32Array(length);
  for (let i = 0; i < length; i++) order[i] = i;
  return order;
}

/** Cuts long segments into about √length pieces, so that one frequent key does not leave one thread working. */
function planPasses(gpu: Runtime, starts: Int32Array, rows: Int32Array): Pass[] {
  let longest = 0;
  for (let s = 1; s < starts.length; s++) longest = Math.max(longest, starts[s] - starts[s - 1]);
  if (longest <= SHORT) return [upload(gpu, starts, rows)];
  const piece = Math.max(SHORT / 2, Math.ceil(Math.sqrt(longest)));
  const pieceStarts = [];
  const firstPieces = new Int32Array(starts.length);
  for (let s = 1; s < starts.length; s++) {
    for (let term = starts[s - 1]; term < starts[s]; term += piece) pieceStarts.push(term);
    firstPieces[s] = pieceStarts.length;
  }
  const pieces = identity(pieceStarts.length);
  pieceStarts.push(rows.length);
  return [upload(gpu, pieceStarts, rows), upload(gpu, firstPieces, pieces)];
}

/**
 * Groups terms by key, and skips those whose key is −1. Term `i` reads row `i`, unless `rows` says otherwise,
 * for which the keys must ascend already.
 */
export function planSegments<K extends Keys>(gpu: Runtime, keys: K, rows?: Int32Array): Segments<K> {
  let terms = identity(keys.length);
  if (keys.includes(-1)) terms = terms.filter((term) => keys[term] >= 0);
  const kept = terms.length < keys.length ? keys.filter((key) => key >= 0) : keys;
  const order = ascendingOrder(kept);
  const distinct = kept.slice();
  const starts = new Int32Array(kept.length + 1);
  const sources = rows ?? new Int32Array(kept.length);
  let count = 0;
  for (let i = 0; i < kept.length; i++) {
    const at = order ? order[i] : i;
    if (!rows) sources[i] = terms[at];
    if (count > 0 && distinct[count - 1] === kept[at]) continue;
    distinct[count] = kept[at];
    starts[count++] = i;
  }
  starts[count] = kept.length;
  const passes = planPasses(gpu, starts.subarray(0, count + 1), sources);
  return { keys: distinct.slice(0, count) as K, passes };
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
