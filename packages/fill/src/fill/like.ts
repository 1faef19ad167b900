import {
  type AnyArray,
  type DTypeOption,
  type HostArray,
  type Operand,
  type Shape,
  strict,
  type Traced,
} from "@structured-arrays/core/protocol";
import { checkModel, type Like, placeLike } from "../like";
import type { Fill } from "../types";
import { fill, ones, zeros } from "./constructors";

type FillLike<X, K extends Fill["kind"]> = X extends number ? Fill<K> : Like<X, Fill<K>>;

function like<R>(
  verb: string,
  x: Operand,
  make: (shape: Shape, options: DTypeOption) => AnyArray,
  options?: DTypeOption,
): R {
  if (typeof x === "number") return make([], options ?? {}) as R;
  const { shape, dtype } = checkModel(verb, x);
  return placeLike(x, make(shape, { dtype: options?.dtype ?? dtype }) as HostArray) as R;
}

/**
 * `zeros` with the shape, dtype, origin and device of `x`. The values of `x` are not read, so it may be traced.
 * @example
 * zerosLike(dense(new Float32Array(3))).dtype; // => "float32"
 */
export const zerosLike = /* @__PURE__ */ strict(
  "zerosLike(x, { dtype })",
  <X extends Operand>(x: X, options?: DTypeOption): FillLike<X, "zeros"> =>
    like("zerosLike", x, zeros, options),
);

/**
 * As `zerosLike`, with ones.
 * @example
 * toArray(onesLike(dense([4, 5]))); // => [1, 1]
 */
export const onesLike = /* @__PURE__ */ strict(
  "onesLike(x, { dtype })",
  <X extends Operand>(x: X, options?: DTypeOption): FillLike<X, "ones"> => like("onesLike", x, ones, options),
);

/**
 * As `zerosLike`, with one value everywhere, which must fit the dtype.
 * @example
 * toArray(fillLike(dense([4, 5]), 7)); // => [7, 7]
 */
export const fillLike = /* @__PURE__ */ strict(
  "fillLike(x, value, { dtype })",
  <X extends Operand, V extends Operand | boolean>(
    x: X,
    value: V,
    options?: DTypeOption,
  ): FillLike<V extends Traced ? AnyArray : X, "fill"> =>
    like("fillLike", x, (shape, settings) => fill(value as number, shape, settings), options),
);
