import { type DType, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import { allocate, type Stored, type Strided, scalarType, stridesOf } from "../arrays/stored";
import type { Lease } from "../runtime/memory";
import { type Arguments, type Runtime, WORK_PER_ELEMENT } from "../runtime/runtime";
import { DEFAULT_THREADS, type Kernel } from "../runtime/shader";
import { copy } from "./elementwise";
import { BLOCK, directKernel } from "./product-direct";
import { dotsKernel } from "./product-dots";
import { PANEL, type Tile, tiledKernel } from "./product-tiled";
import { reduce } from "./reduce";
import { groupsFor, splitFor } from "./rows";

/** Fewer workgroups than this leave much of a GPU idle. */
const ENOUGH_GROUPS = 64;
/** The shortest part of an inner axis that repays a second pass. */
const SHORTEST_PART = 128;
/** The longest, which bounds both the rounding error and the time that one workgroup takes. */
export const LONGEST_PART = 2 ** 15;
/** A larger tile reuses more of what it loads, but needs a result with at least this many to keep a GPU busy. */
const LARGER_TILES: readonly { tile: Tile; least: number }[] = [
  { tile: [64, 64], least: 512 },
  { tile: [32, 64], least: 128 },
];
const SMALLEST_TILE: Tile = [32, 32];
/** Tiles do not pay for a result that fills no more of them than this. */
const LEAST_FILL = 0.15;

/** `x` in the product's type, with either one item or one for each of the batch. */
export function prepare(x: Strided, batch: Shape, dtype: DType): Strided {
  const items = sizeOf(x.shape, 0, x.shape.length - 2);
  if (items !== 1 && items !== sizeOf(batch)) return copy(x, dtype, [...batch, ...x.shape.slice(-2)]);
  return scalarType(x.dtype) === scalarType(dtype) ? x : copy(x, dtype);
}

interface Plan {
  readonly shader: Kernel;
  /** The length of each part of the inner axis. The parts are summed in a second pass. */
  readonly span: number;
  /** What to launch for this many parts. */
  readonly count: (parts: number) => number;
  /** What one multiplication costs, given how often its operands are reused. */
  readonly cost: number;
}

/** Where the matrices of a stack lie in a buffer. One of `down` and `across` is 1. */
export interface Matrices {
  readonly offset: number;
  /** The strides of the stack's two leading axes. */
  readonly steps: readonly number[];
  readonly down: number;
  readonly across: number;
}

/** A product of `[m, k]` and `[k, n]` for each item of a stack with two leading axes. */
export interface Product {
  readonly dtype: DType;
  readonly batch: Shape;
  readonly sizes: Shape;
  readonly a: Matrices;
  readonly b: Matrices;
  /** Where the results go, with `across` 1, unless they are row-major. */
  readonly out?: Matrices | undefined;
}

function planDots(gpu: Runtime, { dtype, batch, sizes: [m, k, n], a, b }: Product): Plan {
  // The larger operand decides whether neighbouring threads should take neighbouring terms or results.
  const [innerStride, free] = m >= n ? [a.across, m] : [b.down, n];
  const split = splitFor(gpu, gpu.software ? 1 : k / 2, innerStride === 1 ? 1 : free);
  return {
    shader: dotsKernel(scalarType(dtype), ...split),
    span: split[0] * SHORTEST_PART,
    count: (parts) => groupsFor(sizeOf(batch) * parts * m * n, split),
    cost: WORK_PER_ELEMENT,
  };
}

/** A small result with a long inner axis, such as a weight's gradient, is summed in parts. */
function planTiles(shader: Kernel, tiles: number, groups: number, k: number): Plan {
  const wanted = groups < ENOUGH_GROUPS ? (4 * ENOUGH_GROUPS) / groups : 1;
  const span = Math.min(Math.max(SHORTEST_PART, Math.ceil(k / wanted / PANEL) * PANEL), LONGEST_PART);
  return { shader, span, count: (parts) => tiles * parts, cost: 1 };
}

/** Whether every line of this length, along the axis whose stride is 1, is whole `vec4`s. */
function isAligned({ offset, steps, down, across }: Matrices, length: number): boolean {
  return (offset | steps[0] | steps[1] | (across === 1 ? down : across) | length) % 4 === 0;
}

function plan(gpu: Runtime, product: Product): Plan {
  const { dtype, batch, sizes, a, b, out } = product;
  const [[m, k, n], items] = [sizes, sizeOf(batch)];
  const count = ([height, width]: Tile) => items * Math.ceil(m / height) * Math.ceil(n / width);
  const smallest: Tile = gpu.software ? [BLOCK, BLOCK] : SMALLEST_TILE;
  const tiles = count(smallest);
  if (scalarType(dtype) === "i32" || items * m * n <= LEAST_FILL * tiles * sizeOf(smallest))
    return planDots(gpu, product);
  if (gpu.software) return planTiles(directKernel(), tiles, tiles / DEFAULT_THREADS, k);
  const suits = ({ tile, least }: (typeof LARGER_TILES)[number]) =>
    2 * m > tile[0] && 2 * n > tile[1] && count(tile) >= least;
  const tile = LARGER_TILES.find(suits)?.tile ?? smallest;
  const [aFlipped, bFlipped] = [a.across !== 1, b.across !== 1];
  const [aAligned, bAligned] = [isAligned(a, aFlipped ? m : k), isAligned(b, bFlipped ? k : n)];
  const shader = tiledKernel(
    tile,
    aFlipped,
    bFlipped,
    aAligned,
    bAligned,
    out ? isAligned(out, n) : n % 4 === 0,
  );
  return planTiles(shader, count(tile), count(tile), k);
}

/** What multiplies the matrices in two buffers, and gives an array of this shape. It can be run many times. */
export function productOf(gpu: Runtime, product: Product, shape: Shape): (a: Lease, b: Lease) => Stored {
  const { dtype, batch, sizes, a, b } = product;
  const [[m, k, n], items] = [sizes, sizeOf(batch)];
  const { shader, span, count, cost } = plan(gpu, product);
  // Parts are summed into a row-major array.
  const parts = (!product.out && Math.ceil(k / span)) || 1;
  const step = parts * m * n;
  const out = product.out ?? { offset: 0, steps: [batch[1] * step, step], down: n };
  const args: Arguments = {
    m,
    n,
    k,
    parts,
    span: parts > 1 ? span : k,
    items: batch[1],
    rows: items * step,
    aOffset: a.offset,
    aOuter: a.steps[0],
    aStep: a.steps[1],
    aFree: a.down,
    aInner: a.across,
    bOffset: b.offset,
    bOuter: b.steps[0],
    bStep: b.steps[1],
    bFree: b.across,
    bInner: b.down,
    outOffset: out.offset,
    outOuter: out.steps[0],
    outStep: out.steps[1],
    outFree: out.down,
    a: undefined,
    b: undefined,
    out: undefined,
  };
  return (left, right) => {
    const sums = allocate(gpu, dtype, parts > 1 ? [items, parts, m * n] : shape);
    [args.a, args.b, args.out] = [left, right, sums.buffer];
    gpu.launch(shader, count(parts), args, items * m * n * k * cost);
    return parts === 1 ? sums : reduce("sum", sums, 1).reshaped(shape);
  };
}

function matricesOf(x: Strided): Matrices {
  const [down, across] = stridesOf(x).slice(-2);
  const rank = x.shape.length;
  return {
    offset: 0,
    steps: [0, sizeOf(x.shape, 0, rank - 2) === 1 ? 0 : sizeOf(x.shape, rank - 2)],
    down,
    across,
  };
}

/** The product of two matrices, or of two stacks of them that broadcast to `batch`. */
export function product(left: Strided, right: Strided, dtype: DType, batch: Shape = []): Stored {
  const [a, b] = [prepare(left, batch, dtype), prepare(right, batch, dtype)];
  const [m, k] = a.shape.slice(-2);
  const n = b.shape[b.shape.length - 1];
  const described = {
    dtype,
    batch: [1, sizeOf(batch)],
    sizes: [m, k, n],
    a: matricesOf(a),
    b: matricesOf(b),
  };
  return productOf(a.gpu, described, [...batch, m, n])(a.buffer, b.buffer);
}
