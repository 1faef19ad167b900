import { apply } from "../apply";
import { callStrictly } from "../arguments";
import { allocateLike, type StaticArray } from "../array";
import { roundToFloat32 } from "../data";
import type { Operation, Refusal } from "../operation";
import { isFloat32, isSquare } from "../tag";

/** The function for an operation from a square matrix to one like it, with no overhead for a single float one. */
export function squareFunction(verb: string, operation: Operation, refuse?: Refusal): unknown {
  return function applyToSquare(a: StaticArray, given?: StaticArray, extra?: unknown): unknown {
    if (extra !== undefined) return callStrictly(verb, applyToSquare, a, given, extra);
    const tag = a?.tag ?? 0;
    if (!isSquare(tag) || (given !== undefined && given?.tag !== tag))
      return apply(verb, operation, a, a, given, refuse);
    const out = given ?? allocateLike(a);
    if (operation.run(out, a, a) === false) return refuse?.(verb);
    if (isFloat32(tag)) roundToFloat32(out.data);
    return out;
  };
}
