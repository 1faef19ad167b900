import { type DType, type HostArray, makeDiagonal, type StandardArray } from "../protocol";
import { mul } from "../verbs/arithmetic";
import { astype } from "../verbs/convert";
import { reshape } from "../verbs/layout";

/** A diagonal factor scales rows or columns. Going through `mul` lets its vector be of any family. */
export function diagonalProduct(a: StandardArray, b: StandardArray, dtype: DType): HostArray {
  // With the diagonal in the result's dtype, integers do not wrap.
  const factorOf = (x: StandardArray) =>
    x.kind !== "diagonal" ? x : x.dtype === dtype ? x.values : astype(x.values, dtype);
  const [x, y] = [factorOf(a), factorOf(b)];
  const values = mul(a.kind === "diagonal" && b.kind !== "diagonal" ? reshape(x, [a.shape[0], 1]) : x, y);
  return a.kind === b.kind ? makeDiagonal(values) : values;
}
