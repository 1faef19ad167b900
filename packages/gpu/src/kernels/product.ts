import { type DType, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import { allocate, Flipped, type Stored, type Strided, scalarType, stridesOf } from "../arrays/stored";
import { WORK_PER_ELEMENT } from "../runtime/runtime";
import { DEFAULT_THREADS, type Kernel, type ScalarType } from "../runtime/shader";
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
const LONGEST_PART = 2 ** 15;
/** A larger tile reuses more of what it loads, but needs a result with at least this many to keep a GPU busy. */
const LARGER_TILES: readonly { tile: Tile; least: number }[] = [
  { tile: [64, 64], least: 512 },
  { tile: [32, 64], least: 128 },
];
const SMALLEST_TILE: Tile = [32, 32];
/** Tiles do not pay for a result that fills no more of them than this. */
const LEAST_FILL = 0.15;

/** `x` in the product's type, with either one item or one for each of the batch. */
function prepare(x: Strided, batch: Shape, dtype: DType): Strided {
  const items = sizeOf(x.shape, 0, x.shape.length - 2);
  if (items !== 1 && items !== sizeOf(batch)) return copy(x, dtype, [...batch, ...x.shape.slice(-2)]);
  return scalarType(x.dtype) === scalarType(dtype) ? x : copy(x, dtype);
}

function stepOf({ shape }: Strided): number {
  return sizeOf(shape, 0, shape.length - 2) === 1 ? 0 : sizeOf(shape, shape.length - 2);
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

function planDots(a: Strided, b: Strided, type: ScalarType, items: number, [m, k, n]: Shape): Plan {
  // The larger operand decides whether neighbouring threads should take neighbouring terms or results.
  const [larger, free, innerAxis] = m >= n ? [a, m, -1] : [b, n, -2];
  const adjacent = stridesOf(larger).at(innerAxis) === 1 ? 1 : free;
  const split = splitFor(a.gpu, a.gpu.software ? 1 : k / 2, adjacent);
  return {
    shader: dotsKernel(type, ...split),
    span: split[0] * SHORTEST_PART,
    count: (parts) => groupsFor(items * parts * m * n, split),
    cost: WORK_PER_ELEMENT,
  };
}

/** A small result with a long inner axis, such as a weight's gradient, is summed in parts. */
function planTiles(shader: Kernel, tiles: number, groups: number, k: number): Plan {
  const wanted = groups < ENOUGH_GROUPS ? (4 * ENOUGH_GROUPS) / groups : 1;
  const span = Math.min(Math.max(SHORTEST_PART, Math.ceil(k / wanted / PANEL) * PANEL), LONGEST_PART);
  return { shader, span, count: (parts) => tiles * parts, cost: 1 };
}

function plan(a: Strided, b: Strided, type: ScalarType, items: number, sizes: Shape): Plan {
  const [m, k, n] = sizes;
  const count = ([height, width]: Tile) => items * Math.ceil(m / height) * Math.ceil(n / width);
  const smallest: Tile = a.gpu.software ? [BLOCK, BLOCK] : SMALLEST_TILE;
  const tiles = count(smallest);
  if (type === "i32" || items * m * n <= LEAST_FILL * tiles * sizeOf(smallest))
    return planDots(a, b, type, items, sizes);
  if (a.gpu.software) return planTiles(directKernel(), tiles, tiles / DEFAULT_THREADS, k);
  const suits = ({ tile, least }: (typeof LARGER_TILES)[number]) =>
    2 * m > tile[0] && 2 * n > tile[1] && count(tile) >= least;
  const tile = LARGER_TILES.find(suits)?.tile ?? smallest;
  const [aFlipped, bFlipped] = [a instanceof Flipped, b instanceof Flipped];
  const [aAligned, bAligned] = [(aFlipped ? m : k) % 4 === 0, (bFlipped ? k : n) % 4 === 0];
  const shader = tiledKernel(tile, aFlipped, bFlipped, aAligned, bAligned, n % 4 === 0);
  return planTiles(shader, count(tile), count(tile), k);
}

/** The product of two matrices, or of two stacks of them that broadcast to `batch`. */
export function product(left: Strided, right: Strided, dtype: DType, batch: Shape = []): Stored {
  const [a, b] = [prepare(left, batch, dtype), prepare(right, batch, dtype)];
  const [m, k] = a.shape.slice(-2);
  const n = b.shape[b.shape.length - 1];
  const { shader, span, count, cost } = plan(a, b, scalarType(dtype), sizeOf(batch), [m, k, n]);
  const parts = Math.ceil(k / span) || 1;
  const out = allocate(a.gpu, dtype, parts > 1 ? [...batch, parts, m, n] : [...batch, m, n]);
  const [aFree, aInner] = stridesOf(a).slice(-2);
  const [bInner, bFree] = stridesOf(b).slice(-2);
  const [aStep, bStep] = [stepOf(a), stepOf(b)];
  const args = {
    out: out.buffer,
    a: a.buffer,
    b: b.buffer,
    m,
    n,
    k,
    parts,
    span,
    aStep,
    bStep,
    aFree,
    aInner,
    bFree,
    bInner,
    rows: out.size,
  };
  a.gpu.launch(shader, count(parts), args, sizeOf(batch) * m * n * k * cost);
  return parts > 1 ? reduce("sum", out, batch.length) : out;
}
