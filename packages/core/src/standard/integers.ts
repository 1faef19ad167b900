// Products of integer arrays. They run in float64, where they cannot wrap, and the result is checked to fit int32.
import {
  checkInt32,
  type Dense,
  fail,
  type HostArray,
  type StandardArray,
  sizeOf,
  storedAt,
  toStandard,
} from "../protocol";
import { abs } from "../verbs/arithmetic";
import { astype } from "../verbs/convert";
import { storedCount, storedValues } from "./structure";

/** The least and the greatest of 0 and the elements. */
function rangeOf(x: HostArray): [number, number] {
  if (x.kind === "fill" || x.kind === "ones") {
    const value = sizeOf(x.shape) && (storedAt(x, 0) as number);
    return [Math.min(value, 0), Math.max(value, 0)];
  }
  if (x.kind !== "dense") return rangeOf(storedValues(toStandard("matmul", x)));
  let [least, greatest] = [0, 0];
  for (let i = 0, { data } = x as Dense; i < data.length; i++) {
    if (data[i] < least) least = data[i];
    if (data[i] > greatest) greatest = data[i];
  }
  return [least, greatest];
}

function largestMagnitude(x: HostArray): number {
  const [least, greatest] = rangeOf(x);
  return Math.max(-least, greatest, 0);
}

/** Whether every partial sum of `terms` products is below 2^53. The larger operand is read only if it has to be. */
function staysExact(a: StandardArray, b: StandardArray, terms: number): boolean {
  const [small, large] = storedCount(a) < storedCount(b) ? [a, b] : [b, a];
  const room = 2 ** 53 / Math.min(terms, storedCount(small)) / largestMagnitude(small);
  return room > 2 ** 31 || room > largestMagnitude(large);
}

/** The int32 result of `multiply`, which gives float64 and sums at most `terms` products for each element. */
export function integerProduct(
  verb: string,
  a: StandardArray,
  b: StandardArray,
  terms: number,
  multiply: (a: HostArray, b: HostArray) => HostArray,
): HostArray {
  const result = multiply(a, b);
  for (const extreme of rangeOf(result)) checkInt32(verb, extreme);
  const magnitudes = (x: HostArray) => abs(astype(x, "float64"));
  if (!staysExact(a, b, terms) && largestMagnitude(multiply(magnitudes(a), magnitudes(b))) >= 2 ** 53) {
    fail("dtype", verb, "the int32 terms reach 2^53 before they cancel; convert to float64 first");
  }
  return astype(result, "int32");
}
