// `pow` of an array and one exponent, from the vector kernels. The engine's own takes 50 ns an element.
import { overlaps, type Storage } from "../protocol/dtype";
import { binary } from "./binary";
import { BLOCK_BYTES } from "./memory";
import { scalarBinary } from "./plain/scalar";
import { FLOAT32, typeIndex } from "./types";
import { unary } from "./unary";

const BLOCK = BLOCK_BYTES / 8;

/** `out[i] = x[i] ** exponent`, where `out` may be `x`. It gives false, and writes nothing, if it has no quick way. */
export function power(out: Storage, x: Storage, exponent: number): boolean {
  if (exponent === 2 || exponent === 3 || exponent === 4) {
    const cubed = exponent === 3 && (overlaps(out, x) ? x.slice() : x);
    binary("mul", out, x, x);
    if (exponent > 2) binary("mul", out, out, cubed || out);
    return true;
  }
  if (typeIndex(x) !== FLOAT32 || !Number.isFinite(exponent)) return false;
  // In float64, the error of exp(exponent·log x) is far below what float32 shows.
  const scratch = new Float64Array(Math.min(BLOCK, x.length));
  for (let start = 0; start < x.length; start += BLOCK) {
    const bases = x.subarray(start, start + BLOCK);
    const powers = scratch.subarray(0, bases.length);
    powers.set(bases);
    unary("log", powers, powers);
    binary("mul", powers, powers, exponent);
    unary("exp", powers, powers);
    // The logarithm loses the sign of a zero, and gives NaN for a negative base.
    for (let i = 0; i < bases.length; i++) {
      if (!(bases[i] > 0 && bases[i] < Infinity)) powers[i] = scalarBinary("pow", bases[i], exponent);
    }
    out.set(powers, start);
  }
  return true;
}
