import type { Storage } from "../protocol/dtype";
import type { AdamSettings, SgdSettings } from "../protocol/verbs";
import { copyBlocks } from "./copy";
import { gather, scatterAdd } from "./gather";
import { optimiseKernels } from "./groups";
import { PLAIN_LENGTH } from "./memory";
import { adamFactors, plainAdam, plainSgd, sgdFactors } from "./plain/optimise";
import { putRows } from "./table-rows";
import { typeIndex } from "./types";
import { withWorkspace } from "./workspace";

/** How much of each array takes a step at a time: long runs, which the processor prefetches. */
const LONG_BLOCK_BYTES = 131072;
/** How many elements of stored rows take a step at a time. */
const STORED_BLOCK = 8192;

type Rows = Int32Array | undefined;

function zerosLike(x: Storage, length: number): Storage {
  return new (x.constructor as Float64ArrayConstructor)(length);
}

/** Writes the dense form of a row-sparse gradient, one block after another, to `out` from element `to`. */
function blockExpander(
  values: Storage,
  rows: Int32Array,
  width: number,
): (out: Storage, to: number, start: number, length: number) => void {
  // Pairs of a row's place in `values` and its index, which sort by index as 64-bit integers.
  const pairs = new Int32Array(2 * rows.length);
  for (let i = 0; i < rows.length; i++) {
    pairs[2 * i] = i;
    pairs[2 * i + 1] = rows[i];
  }
  new BigInt64Array(pairs.buffer).sort();
  let next = 0;
  return (out, to, start, length) => {
    const end = start + length;
    out.fill(0, to, to + length);
    for (; next < pairs.length && pairs[next + 1] * width < end; next += 2) {
      const rowStart = pairs[next + 1] * width;
      const first = Math.max(rowStart, start);
      copyBlocks(
        out,
        to + first - start,
        0,
        values,
        pairs[next] * width + first - rowStart,
        0,
        1,
        Math.min(rowStart + width, end) - first,
      );
      if (rowStart + width > end) break;
    }
  };
}

function denseGradient(param: Storage, gradient: Storage, rows: Rows, width: number): Storage {
  if (!rows) return gradient;
  const dense = zerosLike(param, param.length);
  blockExpander(gradient, rows, width)(dense, 0, 0, param.length);
  return dense;
}

/** Runs a kernel over `arrays`, a parameter and its state. */
function stepInBlocks(
  kernel: "sgd" | "adam",
  factors: number[],
  gradient: Storage,
  rows: Rows,
  width: number,
  arrays: Storage[],
): boolean {
  const total = arrays[0].length;
  const size = gradient.BYTES_PER_ELEMENT;
  const type = typeIndex(gradient);
  return (
    total > PLAIN_LENGTH &&
    withWorkspace(optimiseKernels, [...arrays, gradient], {}, (work) => {
      const view = work.viewFor(gradient);
      const settings = work.reserve(factors.length * size);
      view.set(factors, settings / size);
      const expand = rows && blockExpander(gradient, rows, width);
      const step = (start: number, length: number, place: (x: Storage) => number) => {
        const slopes = expand ? work.reserve(length * size) : work.read(gradient, start, length);
        expand?.(view, slopes / size, start, length);
        const [param, first = 0, second = 0] = arrays.map(place);
        work.run(kernel, type, length, settings, slopes, param, first, second);
      };
      const whole = total - (total % 4);
      const copied = arrays.filter((x) => !work.addressOf(x)).length + 1;
      work.forEachBlock(
        whole,
        copied * size,
        (start, length) => step(start, length, (x) => work.update(x, start, length)),
        work.blockLength(copied * size, copied * LONG_BLOCK_BYTES),
      );
      // The last few elements go through scratch, which the kernel may overrun.
      const rest = total - whole;
      if (rest) step(whole, rest, (x) => work.copyBack(x, whole, rest, work.copy(x, whole, rest)));
    })
  );
}

/**
 * One step of SGD, in place. With `rows`, the gradient holds those rows of `width` elements and the others are 0;
 * the bits are those that its dense form would give. Without momentum and decay, only those rows are touched.
 */
export function sgdUpdate(
  param: Storage,
  gradient: Storage,
  rows: Rows,
  width: number,
  velocity: Storage | undefined,
  settings: SgdSettings,
): void {
  if (rows && !velocity && !settings.weightDecay) {
    scatterAdd(param, gradient, rows, 1, 0, width, -settings.learningRate);
    return;
  }
  const factors = sgdFactors(param, settings);
  if (!stepInBlocks("sgd", factors, gradient, rows, width, velocity ? [param, velocity] : [param])) {
    plainSgd(factors, denseGradient(param, gradient, rows, width), param, velocity);
  }
}

/** One step of Adam, in place. The gradient is as for `sgdUpdate`. */
export function adamUpdate(
  param: Storage,
  gradient: Storage,
  rows: Rows,
  width: number,
  mean: Storage,
  variance: Storage,
  settings: AdamSettings,
): void {
  const arrays = [param, mean, variance];
  if (rows && settings.storedRowsOnly) {
    // Some rows at a time are taken out, stepped and put back, while they are still in the cache.
    const count = Math.ceil(STORED_BLOCK / width);
    const scratch = arrays.map((x) => zerosLike(x, Math.min(count * width, gradient.length)));
    for (let first = 0; first < rows.length; first += count) {
      const some = rows.subarray(first, first + count);
      const values = gradient.subarray(first * width, (first + count) * width);
      const parts = scratch.map((part) => part.subarray(0, values.length));
      for (let i = 0; i < 3; i++) gather(parts[i], arrays[i], some, 1, 0, width);
      adamUpdate(parts[0], values, undefined, width, parts[1], parts[2], settings);
      for (let i = 0; i < 3; i++) putRows(arrays[i], parts[i], some, width);
    }
    return;
  }
  const factors = adamFactors(param, settings);
  if (!stepInBlocks("adam", factors, gradient, rows, width, arrays)) {
    plainAdam(factors, denseGradient(param, gradient, rows, width), param, mean, variance);
  }
}
