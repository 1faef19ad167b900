import {
  type AnyArray,
  checkDenseData,
  checkIndex,
  checkReadable,
  checkWrite,
  type DenseData,
  fail,
  isFloat,
  promote,
  sameShape,
  showList,
  strict,
  summable,
} from "@structured-arrays/core/protocol";
import { addFill, scaled } from "./add-into";
import { isOneElement } from "./one-element/position";
import { isFill } from "./scalars";

const verb = "accumulate";

function checkOperands(dst: DenseData, x: AnyArray, scale: number): void {
  const target = checkDenseData(verb, dst);
  const { dtype, shape } = target;
  checkWrite(verb, target);
  if (!x?.kind) fail("dtype", verb, "expected an array to add");
  checkReadable(verb, x);
  if (!sameShape(shape, x.shape))
    fail("shape", verb, `cannot add ${showList(x.shape)} into ${showList(shape)}`);
  if (typeof scale !== "number") {
    checkReadable(verb, Object(scale));
    fail("dtype", verb, `the scale is of type ${typeof scale}; use a number`);
  }
  if (!isFloat(dtype) && (summable(promote(dtype, x.dtype)) !== dtype || !Number.isInteger(scale))) {
    fail("dtype", verb, `cannot add ${scale} times ${x.dtype} into ${dtype}; use a float destination`);
  }
}

/**
 * `dst += scale·x` in place, for an `x` of this package and a plain row-major `{ shape, data }` of the same
 * shape. It returns `dst` and costs the stored entries of `x`: constant time for a `oneElement`.
 * @example
 * import { accumulate } from "@structured-arrays/fill";
 * const total = { shape: [3], data: new Float64Array(3) };
 * accumulate(total, oneElement(5, [1], [3]), 2).data; // => [0, 10, 0]
 */
export const accumulate = /* @__PURE__ */ strict(
  "accumulate(dst, x, scale)",
  <D extends DenseData>(dst: D, x: AnyArray, scale = 1): D => {
    checkOperands(dst, x, scale);
    const { data, shape } = dst;
    if (isOneElement(x)) data[checkIndex(verb, x.index, shape)] += scaled(x.value, scale, data);
    else if (isFill(x)) addFill(dst, x, scale);
    else if (x.kind === "eye")
      for (let i = Math.min(...shape) - 1; i >= 0; i--) data[i * (shape[1] + 1)] += scaled(1, scale, data);
    else fail("dtype", verb, `cannot add an array of kind ${x.kind}; use core's accumulate`);
    return dst;
  },
);
