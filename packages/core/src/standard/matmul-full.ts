import { product, triangularProduct } from "../kernels";
import { type Call, type Dense, type StandardArray, sizeOf } from "../protocol";
import { convert, resultFor } from "./elements";
import { isTriangular, storedValues } from "./structure";

export type ProductCall = Pick<Call, "verb" | "dtype" | "shape" | "out">;

/**
 * The product of two arrays that store every element, `b` not a stack. Views are read where they are, and a triangle's
 * zeros may take part.
 */
export function fullProduct(a: StandardArray, b: StandardArray, call: ProductCall): Dense {
  const { verb, dtype } = call;
  const x = convert(verb, (storedValues(a) as Dense).data, a.dtype, dtype);
  const y = convert(verb, (storedValues(b) as Dense).data, b.dtype, dtype);
  const result = resultFor(call);
  const m = sizeOf(a.shape, 0, a.shape.length - 1);
  const n = b.shape[1] ?? 1;
  const k = b.shape[0];
  if (isTriangular(a) || isTriangular(b)) {
    const [side, triangle, other] = isTriangular(a) ? (["left", a, b] as const) : (["right", b, a] as const);
    if (
      triangularProduct(
        result.data,
        x,
        y,
        [m, n, k],
        side,
        triangle.kind === "lower",
        other.kind === "transposed",
      )
    )
      return result;
  }
  product(result.data, x, y, m, n, k, a.kind === "transposed", b.kind === "transposed");
  return result;
}
