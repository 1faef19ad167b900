// The arithmetic of sums and products in WGSL. Integer results are right or refused: they never wrap.
import type { Fault } from "../runtime/faults";
import { type ScalarType, vectorOf } from "../runtime/shader";

export const OVERFLOW: Fault = {
  code: "dtype",
  problem: "a sum or product does not fit int32; convert to float32 first",
};

/** What a shader that uses `arithmetic` may refuse. */
export function overflowOf(type: ScalarType): Fault | undefined {
  return type === "i32" ? OVERFLOW : undefined;
}

/** Whether an operation on integers wraps, which leaves it at least 2^32 away from the same one on `floats`. */
export function wraps(a: string, operator: string, b: string, floats: string): string {
  return `abs(${floats}(${a}) ${operator} ${floats}(${b}) - ${floats}(${a} ${operator} ${b})) > ${floats}(2e9)`;
}

/** Declares `plus(a, b)` and `times(a, b)`. */
export function arithmetic(type: ScalarType, lanes = 1): string {
  const T = vectorOf(type, lanes);
  const define = (name: string, operator: string) => `
fn ${name}(a: ${T}, b: ${T}) -> ${T} {
  ${type === "i32" ? `if (any(${wraps("a", operator, "b", vectorOf("f32", lanes))})) { refuse(); }` : ""}
  return a ${operator} b;
}`;
  return define("plus", "+") + define("times", "*");
}
