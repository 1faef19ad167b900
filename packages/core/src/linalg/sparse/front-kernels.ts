// The memory in which fronts are assembled and eliminated, and the steps that do it.

import { createHeap } from "../../kernels/memory";
import { kernelModule } from "../../kernels/module";
import { subtractProduct } from "../../kernels/product/dense";
import { matrixIn } from "../../kernels/product/matrix";
import { simd } from "../../wasm/fronts.gen";
import { checkFill, MAX_FILL } from "./limit";

/** Addresses are indices into `floats`, or for lists of places into `ints`. */
interface FrontKernels {
  /**
   * Brings one row or column up to date: `out[j] = scale·(line[j·step] − Σ weights[q·stride]·earlier[q·stride + j])`,
   * for `j < length` and `q < count`. It gives the largest magnitude.
   */
  reduceLine(
    out: number,
    line: number,
    step: number,
    length: number,
    earlier: number,
    weights: number,
    stride: number,
    count: number,
    scale: number,
  ): number;
  /** Subtracts `lowerᵀ·upper`, which have `count` rows, from a square block. If they are one, only its upper half counts. */
  update(
    block: number,
    blockStride: number,
    size: number,
    lower: number,
    upper: number,
    stride: number,
    count: number,
  ): void;
  /** Adds a packed block to these rows and columns of a front. */
  addBlock(
    front: number,
    stride: number,
    block: number,
    size: number,
    rows: number,
    columns: number,
    symmetric: 0 | 1,
  ): void;
  /** Moves a square block, or its upper half, down to `out` with no gaps between its rows. */
  packBlock(out: number, block: number, stride: number, size: number, symmetric: 0 | 1): void;
}

/** How many rows of a symmetric block one product updates. The part of it below the diagonal is wasted. */
const STRIP = 128;

function updateByProducts(data: Float64Array): FrontKernels["update"] {
  return (block, blockStride, size, lower, upper, stride, count) => {
    const strip = lower === upper ? STRIP : size;
    for (let i = 0; i < size; i += strip) {
      const out = matrixIn(data, block + i * (blockStride + 1), blockStride);
      const [a, b] = [matrixIn(data, lower + i, stride, true), matrixIn(data, upper + i, stride)];
      subtractProduct(out, a, b, Math.min(strip, size - i), size - i, count);
    }
  };
}

function plainKernels(data: Float64Array, ints: Int32Array): FrontKernels {
  return {
    reduceLine(out, line, step, length, earlier, weights, stride, count, scale) {
      let largest = 0;
      for (let j = 0; j < length; j++) {
        let sum = 0;
        for (let at = 0; at < count * stride; at += stride)
          sum += data[weights + at] * data[earlier + at + j];
        data[out + j] = (data[line + j * step] - sum) * scale;
        largest = Math.max(largest, Math.abs(data[out + j]));
      }
      return largest;
    },
    update: updateByProducts(data),
    addBlock(front, stride, block, size, rows, columns, symmetric) {
      for (let i = 0; i < size; i++) {
        const row = front + stride * ints[rows + i];
        for (let j = symmetric ? i : 0; j < size; j++) data[row + ints[columns + j]] += data[block++];
      }
    },
    packBlock(out, block, stride, size, symmetric) {
      for (let i = 0; i < size; i++) {
        for (let j = symmetric ? i : 0; j < size; j++) data[out++] = data[block + i * stride + j];
      }
    },
  };
}

/** Kernels read a little past the last element. */
const SPARE = 8;
/** A memory starts with room for this many numbers, and is kept for the next factorisation unless it needs more. */
const FIRST_LENGTH = 2 ** 22;
/** From this size on, a block repays being copied for the product kernel's packing and threads. */
const LARGE_BLOCK = 600;

export interface FrontMemory {
  readonly floats: Float64Array;
  readonly ints: Int32Array;
  readonly kernels: FrontKernels;
}

const frontModule = /* @__PURE__ */ kernelModule<keyof FrontKernels>(simd);
let first: FrontMemory | undefined;

function memoryInWasm(length: number): FrontMemory | undefined {
  const heap = frontModule.compile(false) && createHeap("local", 0, 8 * length);
  const instance = heap && frontModule.instanceIn(heap);
  if (!instance) return undefined;
  const { buffer } = heap.memory;
  return {
    floats: new Float64Array(buffer, 0, length),
    ints: new Int32Array(buffer),
    kernels: instance.kernels,
  };
}

function plainFrontMemory(length: number): FrontMemory {
  const floats = new Float64Array(length);
  const ints = new Int32Array(floats.buffer);
  return { floats, ints, kernels: plainKernels(floats, ints) };
}

const newFrontMemory = (length: number): FrontMemory => memoryInWasm(length) ?? plainFrontMemory(length);

export function firstFrontMemory(): FrontMemory {
  first ??= newFrontMemory(FIRST_LENGTH);
  return first;
}

/**
 * A memory with room for `length` numbers, and the first `used` of this one's. Growing it instead would detach
 * its buffer, after which V8 checks every access to every typed array in the program.
 */
export function withRoom(verb: string, memory: FrontMemory, used: number, length: number): FrontMemory {
  if (length + SPARE <= memory.floats.length) return memory;
  const larger = newFrontMemory(Math.min(4 * checkFill(verb, length + SPARE), MAX_FILL));
  larger.floats.set(memory.floats.subarray(0, used));
  return larger;
}

/** The quicker way to update a block of this size. */
export function updaterFor({ floats, kernels }: FrontMemory, size: number): FrontKernels["update"] {
  return size < LARGE_BLOCK ? kernels.update : updateByProducts(floats);
}
