import { checkDestination, mayShareMemory, writeTo } from "../dispatch/destination";
import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type Dense,
  elementsOf,
  fail,
  isFloat,
  isKind,
  type Operand,
  type Primitive,
  strict,
  toStandard,
} from "../protocol";
import { addEntries } from "../standard/accumulate";
import { astype } from "./convert";

/**
 * `dst += scale·x` in place, at the cost of the entries that `x` stores. `dst` is dense, static or on a GPU, has
 * the shape of `x`, and is returned.
 * @example
 * const table = dense([[0, 0], [0, 0]]);
 * accumulate(table, rowSparse({ shape: [2, 2], rows: [1], values: [3, 4] }), -1);
 * toArray(table); // => [[0, 0], [-3, -4]]
 */
export const accumulate = /* @__PURE__ */ strict(
  "accumulate(dst, x, scale)",
  <Dst extends AnyArray>(given: Dst, addend: Operand, scale = 1): Dst => {
    const verb = "accumulate";
    let x = operand(verb, addend);
    const dst = checkDestination(verb, given, x.shape, [x]);
    if (typeof scale !== "number") {
      fail(
        (scale as AnyArray | null)?.tracer ? "autodiff" : "dtype",
        verb,
        `the scale is ${typeof scale}, not a number`,
      );
    }
    if (!isFloat(dst.dtype) && (dst.dtype === "bool" || isFloat(x.dtype) || !Number.isInteger(scale))) {
      fail("dtype", verb, `${dst.dtype} cannot hold a sum with ${scale} × ${x.dtype}`);
    }
    if (dst.kind === "static" && !dst.device) {
      writeTo(verb, dst, accumulate(elementsOf(verb, dst), x, scale));
      return given;
    }
    if (isKind(dst, "dense") && (x as Dense).data !== dst.data && mayShareMemory(x, dst.data))
      x = astype(x, x.dtype);
    apply(ACCUMULATE, [dst, x], [scale]);
    return given;
  },
);

const ACCUMULATE: Primitive<[dst: AnyArray, x: AnyArray], [scale: number]> = {
  name: "accumulate",
  run: accumulate,
  infer: ([{ shape, dtype }]) => ({ shape, dtype }),
  host([dst, x], [scale], { verb }) {
    addEntries(verb, (dst as Dense).data, toStandard(verb, x), scale);
    return dst;
  },
  derivative: "refused",
  batch: "each",
  writes: true,
};
