// The steps of a sparse factorisation on one dense front, in float64. Addresses and strides count elements, so that
// src/linalg/sparse/front-kernels.ts, which documents each step, has the same signatures in plain loops.
import { multiplyTiles, Tile } from "./product/tiles";
import { multiplyAdd, PANEL, zeros } from "./product/vectors";

/* @inline */
function loadPair(at: i32, step: i32): v128 {
  return v128.load_lane<f64>(at + step, v128.load64_zero(at), 1);
}

/** Stores `(x − sum)·scale`, and gives its magnitude. */
/* @inline */
function finish(out: i32, x: v128, sum: v128, scale: v128): v128 {
  const value = f64x2.mul(f64x2.sub(x, sum), scale);
  v128.store(out, value);
  return f64x2.abs(value);
}

export function reduceLine(
  out: i32,
  line: i32,
  step: i32,
  length: i32,
  earlier: i32,
  weights: i32,
  stride: i32,
  count: i32,
  scale: f64,
): f64 {
  out <<= 3;
  line <<= 3;
  step <<= 3;
  earlier <<= 3;
  weights <<= 3;
  stride <<= 3;
  const end = count * stride;
  const scales = f64x2.splat(scale);
  let largest = zeros();
  for (; length >= 8; length -= 8, out += 64, earlier += 64, line += 8 * step) {
    let sum0 = zeros();
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let at = 0; at < end; at += stride) {
      const weight = v128.load64_splat(weights + at);
      sum0 = multiplyAdd<f64>(weight, v128.load(earlier + at), sum0);
      sum1 = multiplyAdd<f64>(weight, v128.load(earlier + at, 16), sum1);
      sum2 = multiplyAdd<f64>(weight, v128.load(earlier + at, 32), sum2);
      sum3 = multiplyAdd<f64>(weight, v128.load(earlier + at, 48), sum3);
    }
    sum0 = finish(out, loadPair(line, step), sum0, scales);
    sum1 = finish(out + 16, loadPair(line + 2 * step, step), sum1, scales);
    sum2 = finish(out + 32, loadPair(line + 4 * step, step), sum2, scales);
    sum3 = finish(out + 48, loadPair(line + 6 * step, step), sum3, scales);
    largest = f64x2.pmax(largest, f64x2.pmax(f64x2.pmax(sum0, sum1), f64x2.pmax(sum2, sum3)));
  }
  for (; length >= 2; length -= 2, out += 16, earlier += 16, line += 2 * step) {
    let sum = zeros();
    for (let at = 0; at < end; at += stride)
      sum = multiplyAdd<f64>(v128.load64_splat(weights + at), v128.load(earlier + at), sum);
    largest = f64x2.pmax(largest, finish(out, loadPair(line, step), sum, scales));
  }
  let last: f64 = 0;
  if (length) {
    for (let at = 0; at < end; at += stride) last += load<f64>(weights + at) * load<f64>(earlier + at);
    last = (load<f64>(line) - last) * scale;
    store<f64>(out, last);
  }
  largest = f64x2.pmax(largest, f64x2.splat(abs(last)));
  return f64x2.extract_lane(f64x2.pmax(largest, f64x2.shuffle(largest, largest, 1, 0)), 0);
}

export function update(
  block: i32,
  blockStride: i32,
  size: i32,
  lower: i32,
  upper: i32,
  stride: i32,
  count: i32,
): void {
  blockStride <<= 3;
  stride <<= 3;
  // The end of the memory is spare, and holds one tile.
  const spill = (memory.size() << 16) - 256;
  for (let i = 0; i < size; i += 4) {
    const first = lower === upper ? i : 0;
    const out = 8 * (block + first) + i * blockStride;
    const a = 8 * (lower + i);
    const b = 8 * (upper + first);
    multiplyTiles<f64>(
      Tile.FourByTwo,
      out,
      blockStride,
      a,
      8,
      stride,
      b,
      PANEL,
      stride,
      min(size - i, 4),
      8 * (size - first),
      count,
      -1,
      spill,
    );
  }
}

export function addBlock(
  front: i32,
  stride: i32,
  block: i32,
  size: i32,
  rows: i32,
  columns: i32,
  symmetric: bool,
): void {
  block <<= 3;
  const end = 4 * (columns + size);
  for (let i = 0; i < size; i++) {
    const row = 8 * (front + stride * load<i32>(4 * (rows + i)));
    let column = 4 * (symmetric ? columns + i : columns);
    for (; column + 4 < end; column += 8, block += 16) {
      const first = row + 8 * load<i32>(column);
      const second = row + 8 * load<i32>(column, 4);
      store<f64>(first, load<f64>(first) + load<f64>(block));
      store<f64>(second, load<f64>(second) + load<f64>(block, 8));
    }
    if (column < end) {
      const last = row + 8 * load<i32>(column);
      store<f64>(last, load<f64>(last) + load<f64>(block));
      block += 8;
    }
  }
}

export function packBlock(out: i32, block: i32, stride: i32, size: i32, symmetric: bool): void {
  out <<= 3;
  for (let i = 0; i < size; i++, block += stride) {
    const end = 8 * (block + size);
    let from = 8 * (symmetric ? block + i : block);
    for (; from + 8 < end; from += 16, out += 16) v128.store(out, v128.load(from));
    if (from < end) {
      store<f64>(out, load<f64>(from));
      out += 8;
    }
  }
}
