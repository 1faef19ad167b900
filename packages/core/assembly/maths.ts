// Softmax. The module keeps no state, so threads can each run an instance on a shared memory.
import { expOfNegative } from "./vector/functions";
import { larger, largestLane, leading, splat, sumPair, swapHalves, Type } from "./vector/lanes";

/** float32 lanes add up this many bytes of a row before their sum moves to float64. */
const SUM_BYTES: usize = 512;

/* @inline */ function scaleVector<T>(at: usize, offset: usize, factor: v128): void {
  v128.store(at + offset, v128.mul<T>(v128.load(at + offset), factor));
}

/* @inline */ function sumLanes<T>(sum: v128): f64 {
  return sumPair(sizeof<T>() === 4 ? f64x2.promote_low_f32x4(f32x4.add(sum, swapHalves(sum))) : sum);
}

/** The sum of a row's terms without its one term of 1, which would round them away. The last vector is masked. */
function sumBelowOne<T>(terms: usize, last: usize, inRow: v128): f64 {
  const one = splat<T>(1);
  const tail = v128.and(v128.load(terms + last), inRow);
  let total = sumLanes<T>(v128.and(tail, v128.lt<T>(tail, one)));
  for (let i: usize = 0; i < last; ) {
    let sum = splat<T>(0);
    for (const end = min(last, i + SUM_BYTES); i < end; i += 16) {
      const term = v128.load(terms + i);
      sum = v128.add<T>(sum, v128.and(term, v128.lt<T>(term, one)));
    }
    total += sumLanes<T>(sum);
  }
  return total;
}

function softmaxOf<T>(out: usize, x: usize, rows: usize, width: usize, scales: usize, stats: usize): void {
  const bytes = width * sizeof<T>();
  const last = (bytes - 1) & ~15;
  const inRow = leading(bytes - last);
  const behind = v128.load(out + rows * bytes);
  for (; rows; rows--, x += bytes, out += bytes, stats += 16) {
    let max = v128.bitselect(v128.load(x + last), splat<T>(-Infinity), inRow);
    let other = max;
    let i: usize = 0;
    for (; i + 64 <= last; i += 64) {
      const at = x + i;
      max = larger<T>(max, larger<T>(v128.load(at), v128.load(at, 16)));
      other = larger<T>(other, larger<T>(v128.load(at, 32), v128.load(at, 48)));
    }
    for (; i < last; i += 16) max = larger<T>(max, v128.load(x + i));
    max = largestLane<T>(larger<T>(max, other));

    // Each vector is added one turn late, so that the last can be masked outside the loop.
    let total: f64 = 0;
    let late = splat<T>(0);
    for (i = 0; i < bytes; ) {
      let sum = splat<T>(0);
      const end = min(bytes, i + SUM_BYTES);
      do {
        sum = v128.add<T>(sum, late);
        late = expOfNegative<T>(v128.sub<T>(v128.load(x + i), max));
        v128.store(out + i, late);
        i += 16;
      } while (i < end);
      if (i >= bytes) sum = v128.add<T>(sum, v128.and(late, inRow));
      total += sumLanes<T>(sum);
    }
    store<f64>(stats, <f64>v128.extract_lane<T>(max, 0));
    store<f64>(stats, total < 2 ? sumBelowOne<T>(out, last, inRow) : total - 1, 8);

    if (scales) {
      const scale = load<f64>(scales);
      const factor = splat<T>(scale / total);
      const end = out + bytes;
      let at = out;
      if (scale === 0) memory.fill(out, 0, bytes);
      else {
        for (; at + 64 <= end; at += 64) {
          scaleVector<T>(at, 0, factor);
          scaleVector<T>(at, 16, factor);
          scaleVector<T>(at, 32, factor);
          scaleVector<T>(at, 48, factor);
        }
        for (; at < end; at += 16) scaleVector<T>(at, 0, factor);
      }
      scales += 8;
    }
  }
  if (bytes & 15) v128.store(out, behind);
}

/**
 * Writes each row's maximum and `Σ exp(x − max) − 1` to `stats`. With `scales`, `out` gets the scaled softmax;
 * without, it is scratch. It must not be `x`.
 */
export function softmax(
  type: Type,
  out: usize,
  x: usize,
  rows: usize,
  width: usize,
  scales: usize,
  stats: usize,
): void {
  if (type === Type.Float32) softmaxOf<f32>(out, x, rows, width, scales, stats);
  else softmaxOf<f64>(out, x, rows, width, scales, stats);
}

function subtractStatsOf<T>(out: usize, x: usize, rows: usize, width: usize, stats: usize): void {
  const bytes = width * sizeof<T>();
  const behind = v128.load(out + rows * bytes);
  for (; rows; rows--, x += bytes, out += bytes, stats += 16) {
    const max = splat<T>(load<f64>(stats));
    const logTotal = splat<T>(load<f64>(stats, 8));
    let i: usize = 0;
    do {
      v128.store(out + i, v128.sub<T>(v128.sub<T>(v128.load(x + i), max), logTotal));
      i += 16;
    } while (i < bytes);
  }
  if (bytes & 15) v128.store(out, behind);
}

/** Subtracts from each row its two numbers in `stats`. `out` must not be `x`. */
export function subtractStats(
  type: Type,
  out: usize,
  x: usize,
  rows: usize,
  width: usize,
  stats: usize,
): void {
  if (type === Type.Float32) subtractStatsOf<f32>(out, x, rows, width, stats);
  else subtractStatsOf<f64>(out, x, rows, width, stats);
}
