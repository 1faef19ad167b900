import { type DType, type HostArray, makeDiagonal, type StandardArray } from "../protocol";
import { mul } from "../verbs/binary";
import { astype } from "../verbs/convert";
import { reshape } from "../verbs/layout";

/** A diagonal factor scales rows or columns. Going through `mul` lets its vector be of any family. */
export function diagonalProduct(a: StandardArray, b: StandardArray, dtype: DType): HostArray {
  const x = a.kind === "diagonal" ? a.values : a;
  const y = b.kind === "diagonal" ? b.values : b;
  const scaled = mul(a.kind === "diagonal" && b.kind !== "diagonal" ? reshape(x, [a.shape[0], 1]) : x, y);
  const values = scaled.dtype === dtype ? scaled : astype(scaled, dtype);
  return a.kind === b.kind ? makeDiagonal(values) : values;
}
