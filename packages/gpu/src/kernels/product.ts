import { type DType, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import { allocate, Flipped, type Stored, type Strided, scalarType } from "../arrays/stored";
import { copy } from "./elementwise";
import { productKernel, SLAB, tileSide } from "./product-shader";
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

/** The product of two matrices, or of two stacks of them that broadcast to `batch`. */
export function product(left: Strided, right: Strided, dtype: DType, batch: Shape = []): Stored {
  const [m, k] = left.shape.slice(-2);
  const n = right.shape[right.shape.length - 1];
  const tiles = (side: number) => sizeOf(batch) * Math.ceil(m / side) * Math.ceil(n / side);
  const blocks = Math.min(m, n) > tileSide(1) && tiles(tileSide(2)) >= ENOUGH_GROUPS ? 2 : 1;
  const groups = tiles(tileSide(blocks));
  // A small result with a long inner axis, such as a weight's gradient, is summed in parts.
  const wanted = groups > 0 && groups < ENOUGH_GROUPS ? (4 * ENOUGH_GROUPS) / groups : 1;
  const span = Math.max(SHORTEST_PART, Math.ceil(k / wanted / SLAB) * SLAB);
  const parts = Math.ceil(k / span) || 1;
  const out = allocate(left.gpu, dtype, parts > 1 ? [...batch, parts, m, n] : [...batch, m, n]);
  const [a, b] = [prepare(left, batch, dtype), prepare(right, batch, dtype)];
  const [aFlipped, bFlipped] = [a instanceof Flipped, b instanceof Flipped];
  const [aAligned, bAligned] = [(aFlipped ? m : k) % 4 === 0, (bFlipped ? k : n) % 4 === 0];
  const shader = productKernel(
    scalarType(dtype),
    blocks,
    aFlipped,
    bFlipped,
    aAligned,
    bAligned,
    n % 4 === 0,
  );
  const args = {
    out: out.buffer,
    a: a.buffer,
    b: b.buffer,
    m,
    n,
    k,
    parts,
    span,
    aStep: stepOf(a),
    bStep: stepOf(b),
  };
  left.gpu.launch(shader, groups * parts, args);
  return parts > 1 ? reduce("sum", out, batch.length) : out;
}
