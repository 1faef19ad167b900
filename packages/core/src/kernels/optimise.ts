import type { Storage } from "../protocol/dtype";
import type { AdamSettings, SgdSettings } from "../protocol/verbs";
import { copyBlocks } from "./copy";
import { gather } from "./gather";
import { openOptimise } from "./groups";
import { BLOCK_BYTES } from "./memory";
import { plainAdam, plainSgd } from "./plain/optimise";
import { scatterAdd } from "./table-rows";
import { typeIndex } from "./types";
import type { Port } from "./workspace";

/** Up to this length a plain loop is done before a kernel has its operands. */
const PLAIN_LENGTH = 32;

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

/** Calls `update` on each block of a parameter, with its address and those of the gradient and the state. */
function eachBlock(
  gradient: Port,
  rows: Rows,
  width: number,
  updated: Port[],
  update: (length: number, gradient: number, addresses: number[]) => void,
): void {
  const total = updated[0].data.length;
  const block = BLOCK_BYTES / gradient.size;
  const expand = rows && blockExpander(gradient.data, rows, width);
  const inWholeVectors = total - (total % 4);
  for (let start = 0, length = 0; start < total; start += length) {
    if (start === inWholeVectors) for (const port of updated) port.base = 0;
    length = Math.min(block, inWholeVectors - start) || total - start;
    expand?.(gradient.view, gradient.slot / gradient.size, start, length);
    update(
      length,
      expand ? gradient.slot : gradient.read(start, length),
      updated.map((port) => port.read(start, length)),
    );
    for (const port of updated) port.write(start, length);
  }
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
  const { learningRate, momentum, weightDecay } = settings;
  if (rows && !velocity && !weightDecay) {
    scatterAdd(param, gradient, rows, 1, 0, width, -learningRate);
    return;
  }
  const work = param.length > PLAIN_LENGTH && openOptimise(BLOCK_BYTES, param, velocity, gradient);
  if (!work) {
    plainSgd(param, denseGradient(param, gradient, rows, width), velocity, settings);
    return;
  }
  const updated = (velocity ? [param, velocity] : [param]).map((x) => work.port(x));
  eachBlock(work.port(gradient), rows, width, updated, (length, g, [p, v = 0]) =>
    work.kernels.sgd(typeIndex(param), length, p, g, v, learningRate, momentum, weightDecay),
  );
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
    const parts = arrays.map((x) => zerosLike(x, gradient.length));
    for (let i = 0; i < 3; i++) gather(parts[i], arrays[i], rows, 1, 0, width);
    adamUpdate(parts[0], gradient, undefined, width, parts[1], parts[2], settings);
    for (let i = 0; i < 3; i++) {
      for (let k = 0; k < rows.length; k++)
        copyBlocks(arrays[i], rows[k] * width, 0, parts[i], k * width, 0, 1, width);
    }
    return;
  }
  const { learningRate, beta1, beta2, step } = settings;
  const correction = Math.sqrt(1 - beta2 ** step);
  const rate = (learningRate * correction) / (1 - beta1 ** step);
  const epsilon = settings.epsilon * correction;
  const kept = 1 - learningRate * settings.weightDecay;
  const work = param.length > PLAIN_LENGTH && openOptimise(BLOCK_BYTES, mean, param, gradient);
  if (!work) {
    plainAdam(param, denseGradient(param, gradient, rows, width), mean, variance, {
      rate,
      beta1,
      beta2,
      epsilon,
      kept,
    });
    return;
  }
  eachBlock(
    work.port(gradient),
    rows,
    width,
    arrays.map((x) => work.port(x)),
    (length, g, [p, m, v]) =>
      work.kernels.adam(typeIndex(param), length, p, g, m, v, rate, beta1, beta2, epsilon, kept),
  );
}
