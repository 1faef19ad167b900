// A sparse matrix in compressed rows times a dense one. Each row of the result is a weighted sum of rows of the table,
// held in registers. Addresses and widths are in bytes.
import { loadPair, sumPair } from "../vector/lanes";
import { multiplyAdd, PANEL, storeRow, zeros } from "./vectors";

/** How many terms are added plainly. Longer sums add up runs of this many, and keep what rounding loses. */
const RUN: i32 = 32;
/** The same for single numbers, which add up in float64. */
const SCALAR_RUN: i32 = 256;

/** The first `vectors` vectors of a weighted sum of rows, of which at most `width` bytes are stored. */
/* @inline */
function sumPanel<T>(
  vectors: i32,
  out: i32,
  width: i32,
  table: i32,
  tableRow: i32,
  indices: i32,
  end: i32,
  weights: i32,
): void {
  let sum0 = zeros(),
    sum1 = sum0,
    sum2 = sum0,
    sum3 = sum0,
    sum4 = sum0,
    sum5 = sum0,
    sum6 = sum0,
    sum7 = sum0;
  do {
    const weight = v128.load_splat<T>(weights);
    const row = table + load<i32>(indices) * tableRow;
    sum0 = multiplyAdd<T>(weight, v128.load(row), sum0);
    if (vectors > 1) sum1 = multiplyAdd<T>(weight, v128.load(row, 16), sum1);
    if (vectors > 2) {
      sum2 = multiplyAdd<T>(weight, v128.load(row, 32), sum2);
      sum3 = multiplyAdd<T>(weight, v128.load(row, 48), sum3);
    }
    if (vectors > 4) {
      sum4 = multiplyAdd<T>(weight, v128.load(row, 64), sum4);
      sum5 = multiplyAdd<T>(weight, v128.load(row, 80), sum5);
      sum6 = multiplyAdd<T>(weight, v128.load(row, 96), sum6);
      sum7 = multiplyAdd<T>(weight, v128.load(row, 112), sum7);
    }
    weights += sizeof<T>() as i32;
    indices += 4;
  } while (indices < end);
  storePair<T>(out, sum0, sum1, width);
  if (vectors > 2) storePair<T>(out + PANEL, sum2, sum3, width - PANEL);
  if (vectors > 4) {
    storePair<T>(out + 2 * PANEL, sum4, sum5, width - 2 * PANEL);
    storePair<T>(out + 3 * PANEL, sum6, sum7, width - 3 * PANEL);
  }
}

/* @inline */
function storePair<T>(out: i32, low: v128, high: v128, width: i32): void {
  if (width >= PANEL) {
    v128.store(out, low);
    v128.store(out, high, 16);
  } else if (width > 0) storeRow<T>(out, low, high, width, 0);
}

/** The weighted sum of the rows whose numbers lie from `indices` to `end`. There is at least one. */
/* @inline */
function sumRun<T>(out: i32, table: i32, width: i32, indices: i32, end: i32, weights: i32): void {
  let at = 0;
  for (; width - at > 64; at += 128)
    sumPanel<T>(8, out + at, width - at, table + at, width, indices, end, weights);
  const left = width - at;
  if (left > 32) sumPanel<T>(4, out + at, left, table + at, width, indices, end, weights);
  else if (left > 16) sumPanel<T>(2, out + at, left, table + at, width, indices, end, weights);
  else if (left > 0) sumPanel<T>(1, out + at, left, table + at, width, indices, end, weights);
}

/** As `sumRun`, for any number of rows. `scratch` holds three rows, each rounded up to whole vectors. */
function sumLongRun<T>(
  out: i32,
  table: i32,
  width: i32,
  indices: i32,
  end: i32,
  weights: i32,
  scratch: i32,
): void {
  const padded = (width + 15) & ~15;
  const totals = scratch + padded;
  const errors = totals + padded;
  memory.fill(scratch, 0, 3 * padded);
  for (; indices < end; indices += 4 * RUN, weights += RUN * (sizeof<T>() as i32)) {
    sumRun<T>(scratch, table, width, indices, min(end, indices + 4 * RUN), weights);
    for (let at = 0; at < width; at += 16) {
      // Knuth's two-sum.
      const held = v128.load(totals + at);
      const term = v128.load(scratch + at);
      const sum = v128.add<T>(held, term);
      const kept = v128.sub<T>(sum, held);
      const lost = v128.add<T>(v128.sub<T>(held, v128.sub<T>(sum, kept)), v128.sub<T>(term, kept));
      v128.store(totals + at, sum);
      v128.store(errors + at, v128.add<T>(v128.load(errors + at), lost));
    }
  }
  for (let at = 0; at < width; at += 16) {
    // The error of a total that is not finite is NaN, and is left out.
    const lost = v128.load(errors + at);
    const total = v128.add<T>(v128.load(totals + at), v128.and(lost, v128.eq<T>(lost, lost)));
    storeRow<T>(out + at, total, total, min(16, width - at), 0);
  }
}

/** Entries `at` and `at + 1`, each times its element of the vector, or 0 from the `count`-th on. */
/* @inline */
function productPair<T>(vector: i32, indices: i32, weights: i32, at: i32, count: v128): v128 {
  const size = sizeof<T>() as i32;
  const first = v128.load_zero<T>(vector + load<i32>(indices + 4 * at) * size);
  const both = v128.load_lane<T>(vector + load<i32>(indices + 4 * at, 4) * size, first, 1);
  const products = f64x2.mul(
    loadPair<T>(weights + at * size),
    size === 4 ? f64x2.promote_low_f32x4(both) : both,
  );
  return v128.and(products, f64x2.lt(f64x2(at, at + 1), count));
}

/**
 * One row times a vector. It takes eight entries at a time, and masks those of later rows, because a loop that ended
 * with the row would be mispredicted on most rows of an irregular matrix.
 */
/* @inline */
function dotRun<T>(vector: i32, indices: i32, count: i32, weights: i32): f64 {
  let sum = zeros();
  do {
    const left = f64x2.convert_low_i32x4_s(i32x4.splat(count));
    const low = f64x2.add(
      productPair<T>(vector, indices, weights, 0, left),
      productPair<T>(vector, indices, weights, 2, left),
    );
    const high = f64x2.add(
      productPair<T>(vector, indices, weights, 4, left),
      productPair<T>(vector, indices, weights, 6, left),
    );
    sum = f64x2.add(sum, f64x2.add(low, high));
    indices += 32;
    weights += 8 * (sizeof<T>() as i32);
    count -= 8;
  } while (count > 0);
  return sumPair(sum);
}

/**
 * `rows` rows of the product, each `width` bytes. `starts` has where each row's entries start, and then where the last
 * ends; no row is empty. `indices` and `weights` begin at the first of these entries. For a `width` of one
 * element, `indices` must be in scratch, as the spare bytes behind them are cleared.
 */
export function combineEntries<T>(
  out: i32,
  table: i32,
  width: i32,
  starts: i32,
  rows: i32,
  indices: i32,
  weights: i32,
  scratch: i32,
): void {
  const size = sizeof<T>() as i32;
  if (width === size) memory.fill(indices + 4 * (load<i32>(starts + 4 * rows) - load<i32>(starts)), 0, 32);
  for (; rows > 0; rows--, starts += 4, out += width) {
    const count = load<i32>(starts, 4) - load<i32>(starts);
    const end = indices + 4 * count;
    if (width === size && count <= SCALAR_RUN) store<T>(out, dotRun<T>(table, indices, count, weights) as T);
    else if (count <= RUN) sumRun<T>(out, table, width, indices, end, weights);
    else sumLongRun<T>(out, table, width, indices, end, weights, scratch);
    indices = end;
    weights += count * size;
  }
}
