import {
  asOperand,
  elementsOf,
  fail,
  innermost,
  isArray,
  sameShape,
  shapeOf,
  showList,
  sizeOf,
  strict,
} from "@structured-arrays/core/protocol";
import { type SArray, sarray, staticFamily } from "@structured-arrays/static";
import type { AnyArray, Dense, DenseData, Shape } from "../protocol-types";

/** A dense array whose type keeps the sizes of the static array that it came from. */
export type SizedDense<S extends Shape> = Dense & { readonly shape: Readonly<S> };

function uncheckedToStatic<S extends Shape>(x: SizedDense<S> | SArray<S>): SArray<S>;
function uncheckedToStatic<const S extends Shape = Shape>(x: AnyArray | DenseData, shape?: S): SArray<[...S]>;
function uncheckedToStatic(x: unknown, shape?: Shape): unknown {
  const array = asOperand("toStatic", x);
  if (!isArray(array))
    return fail("dtype", "toStatic", "expected an array; for a list of numbers use svector");
  if (shape && !sameShape(array.shape, shape)) {
    fail("shape", "toStatic", `expected the shape ${showList(shape)}, got ${showList(array.shape)}`);
  }
  const verbs = array.tracer?.verbs;
  if (verbs) return sarray(verbs.reshape(array, [sizeOf(array.shape)]), array.shape, array);
  return staticFamily.project?.(array, array.dtype)(elementsOf("toStatic", array));
}

/**
 * A static copy of an array of any kind, in its dtype. Give `shape` to have it checked and put in the type.
 * @example
 * import { det } from "@structured-arrays/static";
 * det(toStatic(dense([[2, 0], [0, 3]]), [2, 2])); // => 6
 * toStatic(dense([1, 2]), [3]); // throws "toStatic: expected the shape [3], got [2]"
 */
export const toStatic = /* @__PURE__ */ strict("toStatic(x, shape)", uncheckedToStatic);

function uncheckedFromStatic<S extends Shape>(x: SArray<S>): SizedDense<S> {
  const { verbs } = (x as AnyArray)?.tracer ?? {};
  if (
    (innermost(x) as AnyArray)?.kind !== "static" &&
    !(verbs && shapeOf(innermost(x)).length > x.shape.length)
  )
    fail("dtype", "fromStatic", "expected a static array; for other kinds use toDense");
  if (verbs) return verbs.reshape(verbs.arrayFrom("fromStatic", [x], x.dtype), x.shape) as SizedDense<S>;
  return elementsOf("fromStatic", x) as SizedDense<S>;
}

/**
 * A dense copy of a static array, in its dtype, whose type keeps the sizes.
 * @example
 * import { svector } from "@structured-arrays/static";
 * fromStatic(svector([1, 2, 3])).data; // => [1, 2, 3]
 */
export const fromStatic = /* @__PURE__ */ strict("fromStatic(x)", uncheckedFromStatic);
