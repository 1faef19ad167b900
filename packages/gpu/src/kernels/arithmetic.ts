// The arithmetic of sums and products in WGSL. Integer results are right or refused: they never wrap.
import type { Fault } from "../runtime/faults";
import { type ScalarType, vectorOf } from "../runtime/shader";

const OVERFLOW: Fault = {
  code: "dtype",
  problem: "a sum or product does not fit int32; convert to float32 first",
};

/** What a shader that uses `arithmetic` may refuse. */
export function overflowOf(type: ScalarType): Fault | undefined {
  return type === "i32" ? OVERFLOW : undefined;
}

/** Declares `plus(a, b)` and `times(a, b)`. */
export function arithmetic(type: ScalarType, lanes = 1): string {
  const [T, F] = [vectorOf(type, lanes), vectorOf("f32", lanes)];
  // A result that has wrapped is at least 2^32 away from the same result in floats.
  const check = (operator: string) =>
    `if (any(abs(${F}(a) ${operator} ${F}(b) - ${F}(c)) > ${F}(2e9))) { refuse(); }`;
  const define = (name: string, operator: string) =>
    `fn ${name}(a: ${T}, b: ${T}) -> ${T} { let c = a ${operator} b; ${type === "i32" ? check(operator) : ""} return c; }`;
  return `${define("plus", "+")}\n${define("times", "*")}`;
}
