import { type AnyArray, type Shape, sameShape } from "@structured-arrays/core/protocol";
import { hasStructuralZeros, patternedOf, stridedOf } from "../arrays/forms";
import { constantOf } from "../arrays/known";
import { type Keys, keyTable, type Pattern, positionsOf } from "../arrays/patterned";
import { locate, pick, relocate } from "../arrays/patterns";
import { Flipped, Stored } from "../arrays/stored";
import { broadcastStrides, filled } from "../kernels/elementwise";
import { gather } from "../kernels/move";
import type { Runtime } from "../runtime/runtime";

/** The elements of `x`, broadcast to `shape`, at row-major positions. The cost follows the positions. */
export function sample(gpu: Runtime, x: AnyArray, positions: Keys, shape: Shape = x.shape): Stored {
  const constant = constantOf(x);
  if (constant !== undefined) return filled(gpu, constant, [positions.length], x.dtype);
  if (hasStructuralZeros(x) && sameShape(x.shape, shape)) {
    const source = patternedOf(gpu, x);
    return pick(source.values, locate(source, positions));
  }
  const source = stridedOf(gpu, x);
  const offsets = new Int32Array(relocate(positions, shape, broadcastStrides(source, shape)));
  return pick(source instanceof Flipped ? source.parent : source, offsets);
}

/** The elements of `x`, broadcast, wherever a pattern stores one, as a vector in the pattern's order. */
export function sampleLike(gpu: Runtime, x: AnyArray, pattern: Pattern): Stored {
  const { shape, keys, width } = pattern;
  if (!(x instanceof Stored && sameShape(x.shape, shape) && x.size > 0))
    return sample(gpu, x, positionsOf(pattern), shape);
  return gather(x.reshaped([x.size / width, width]), keyTable(pattern), keys.length, 0).reshaped([
    keys.length * width,
  ]);
}
