import { floating } from "@structured-arrays/core/protocol";
import { apply, type Operation, type Refusal } from "../apply";
import { allocateLike, type StaticArray } from "../array";
import { Kernel } from "../batch/kernel";
import { roundToFloat32 } from "../data";
import { checkSquare } from "../operand";
import type { SquareFunction } from "../shapes";
import { isFloat32, isSquare, rowsOf } from "../tag";
import * as unrolled from "../unrolled/systems.gen";
import { refuseSingular } from "./refuse";
import { invert } from "./square";

const INV: Operation = {
  shape: checkSquare,
  dtype: floating,
  run: (out, a) => invert(out.data, a.data, a.shape[0], out.dtype),
  kernel: Kernel.Inverse,
};

function invertByTag(out: number[], a: number[], tag: number): boolean {
  switch (tag) {
    case 0x04_04_64:
      return unrolled.inverse4(out, a);
    case 0x04_04_32:
      return unrolled.inverse4Rounded(out, a);
    case 0x03_03_64:
      return unrolled.inverse3(out, a);
    case 0x03_03_32:
      return unrolled.inverse3Rounded(out, a);
    case 0x02_02_64:
      return unrolled.inverse2(out, a);
    case 0x02_02_32:
      return unrolled.inverse2Rounded(out, a);
    default:
      return false;
  }
}

function inverseOf(verb: string, a: StaticArray, given?: StaticArray, refuse?: Refusal): unknown {
  const tag = a?.tag ?? 0;
  if (!isSquare(tag) || (given !== undefined && given?.tag !== tag))
    return apply(verb, INV, a, a, given, refuse);
  const out = given ?? allocateLike(a);
  if (invertByTag(out.data, a.data, tag)) return out;
  if (!invert(out.data, a.data, rowsOf(tag), a.dtype)) return refuse?.(verb);
  if (isFloat32(tag)) roundToFloat32(out.data);
  return out;
}

/**
 * The inverse of a square matrix, or of each in a batch. It throws `singular` if rounding the entries could
 * account for the determinant, however rows and columns are scaled. `out` may be `a`.
 * @example
 * inv(smatrix([[1, 2], [3, 4]])).data; // => [-2, 1, 1.5, -0.5]
 * inv(smatrix([[1, 2], [2, 4]])); // throws "inv: the matrix is singular"
 */
export const inv = ((a: StaticArray, out?: StaticArray) => {
  // As in `matmul`, this function stays short enough to be inlined.
  const tag = a?.tag;
  const inverted =
    tag &&
    out?.tag === tag &&
    (tag === 0x03_03_64 ? unrolled.inverse3(out.data, a.data) : invertByTag(out.data, a.data, tag));
  return inverted ? out : inverseOf("inv", a, out, refuseSingular);
}) as unknown as SquareFunction;

/**
 * As `inv`, but `undefined` if the matrix, or any in the batch, is singular.
 * @example
 * tryInv(smatrix([[1, 2], [2, 4]])); // => undefined
 */
export const tryInv = ((a: StaticArray, out?: StaticArray) =>
  inverseOf("tryInv", a, out)) as unknown as SquareFunction<undefined>;
