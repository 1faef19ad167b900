import { type DType, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import { allocate, Flipped, type Stored, type Strided, scalarType, stridesOf } from "../arrays/stored";
import { DEFAULT_THREADS, type Kernel, type ScalarType } from "../runtime/shader";
import { copy } from "./elementwise";
import { BLOCK, directKernel } from "./product-direct";
import { SLAB, tiledKernel, tileSide } from "./product-tiled";
import { reduce } from "./reduce";

/** Fewer workgroups than this leave much of a GPU idle. */
const ENOUGH_GROUPS = 64;
/** The shortest part of an inner axis that repays a second pass. */
const SHORTEST_PART = 128;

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
  /** What to launch for each part of the inner axis, and how many workgroups that makes. */
  readonly count: number;
  readonly groups: number;
}

function plan(a: Strided, b: Strided, type: ScalarType, items: number, [m, k, n]: Shape): Plan {
  const tiles = (side: number) => items * Math.ceil(m / side) * Math.ceil(n / side);
  if (a.gpu.software)
    return { shader: directKernel(type), count: tiles(BLOCK), groups: tiles(BLOCK) / DEFAULT_THREADS };
  const blocks = Math.min(m, n) > tileSide(1) && tiles(tileSide(2)) >= ENOUGH_GROUPS ? 2 : 1;
  const [aFlipped, bFlipped] = [a instanceof Flipped, b instanceof Flipped];
  const [aAligned, bAligned] = [(aFlipped ? m : k) % 4 === 0, (bFlipped ? k : n) % 4 === 0];
  const groups = tiles(tileSide(blocks));
  return {
    shader: tiledKernel(type, blocks, aFlipped, bFlipped, aAligned, bAligned, n % 4 === 0),
    count: groups,
    groups,
  };
}

/** The product of two matrices, or of two stacks of them that broadcast to `batch`. */
export function product(left: Strided, right: Strided, dtype: DType, batch: Shape = []): Stored {
  const [a, b] = [prepare(left, batch, dtype), prepare(right, batch, dtype)];
  const [m, k] = a.shape.slice(-2);
  const n = b.shape[b.shape.length - 1];
  const { shader, count, groups } = plan(a, b, scalarType(dtype), sizeOf(batch), [m, k, n]);
  // A small result with a long inner axis, such as a weight's gradient, is summed in parts.
  const wanted = groups > 0 && groups < ENOUGH_GROUPS ? (4 * ENOUGH_GROUPS) / groups : 1;
  const span = Math.max(SHORTEST_PART, Math.ceil(k / wanted / SLAB) * SLAB);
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
  };
  a.gpu.launch(shader, count * parts, args);
  return parts > 1 ? reduce("sum", out, batch.length) : out;
}
