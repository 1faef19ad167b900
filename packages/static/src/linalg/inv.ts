import { floating } from "@structured-arrays/core/protocol";
import { apply } from "../apply";
import { callStrictly } from "../arguments";
import { allocateLike, type StaticArray } from "../array";
import { Kernel } from "../batch/kernel";
import { roundToFloat32 } from "../data";
import { checkSquare } from "../operand";
import type { Operation, Refusal } from "../operation";
import type { SquareFunction } from "../shapes";
import { attempt } from "../stacks";
import { isFloat32, isSquare, rowsOf } from "../tag";
import type { SMatrix } from "../types";
import * as unrolled from "../unrolled/systems.gen";
import { invDerivative, likeOperand, ofMatrices } from "./primitives";
import { refuseSingular } from "./refuse";
import { invert } from "./square";

const invertEach = /* @__PURE__ */ ofMatrices("inv", (a: SMatrix) => inv(a), likeOperand, invDerivative);

const INV: Operation = {
  shape: checkSquare,
  dtype: floating,
  run: (out, a) => invert(out.data, a.data, a.shape[0], out.dtype),
  traced: (a, _, call) => attempt(call, [a], "singular", () => invertEach(a)),
  kernel: Kernel.Inverse,
};

function invertByTag(out: number[], a: number[], tag: number): boolean {
  if (!isSquare(tag) || !invert(out, a, rowsOf(tag), isFloat32(tag) ? "float32" : "float64")) return false;
  if (isFloat32(tag)) roundToFloat32(out);
  return true;
}

function inverseKernel(tag: number): typeof invertByTag {
  switch (tag) {
    case 0x04_04_64:
      return unrolled.inverse4;
    case 0x02_02_64:
      return unrolled.inverse2;
    case 0x04_04_32:
      return unrolled.inverse4Rounded;
    case 0x03_03_32:
      return unrolled.inverse3Rounded;
    case 0x02_02_32:
      return unrolled.inverse2Rounded;
    default:
      return invertByTag;
  }
}

/** The shape of the function that this makes is explained in tag.ts. */
function inverter(verb: string, refuse?: Refusal): unknown {
  return function invertAny(a: StaticArray, given?: StaticArray, extra?: unknown): unknown {
    if (extra !== undefined) return callStrictly(verb, invertAny, a, given, extra);
    const tag = a?.tag ?? 0;
    const out = given === undefined && tag ? allocateLike(a) : given;
    const inverted =
      out?.tag === tag &&
      (tag === 0x03_03_64 ? unrolled.inverse3(out.data, a.data) : inverseKernel(tag)(out.data, a.data, tag));
    return inverted ? out : apply(verb, INV, a, a, given, refuse);
  };
}

/**
 * The inverse of a square matrix, or of each in a batch. It throws `singular` if rounding the entries could
 * account for the determinant, however rows and columns are scaled. `out` may be `a`.
 * @example
 * inv(smatrix([[1, 2], [3, 4]])).data; // => [-2, 1, 1.5, -0.5]
 * inv(smatrix([[1, 2], [2, 4]])); // throws "inv: the matrix is singular"
 */
export const inv = /* @__PURE__ */ inverter("inv", refuseSingular) as SquareFunction;

/**
 * As `inv`, but `undefined` if the matrix, or any in the batch, is singular.
 * @example
 * tryInv(smatrix([[1, 2], [2, 4]])); // => undefined
 */
export const tryInv = /* @__PURE__ */ inverter("tryInv") as SquareFunction<undefined>;
