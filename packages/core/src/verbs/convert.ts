import { apply } from "../dispatch/dispatch";
import { operandWithOrigin } from "../dispatch/operand";
import { kept } from "../linalg/kept";
import {
  type AnyArray,
  type Call,
  castStorage,
  checkDType,
  checkedCast,
  checkFunction,
  type DType,
  fail,
  floating,
  type HostArray,
  isBatch,
  isFloat,
  isTraced,
  makeDense,
  type Operand,
  type Primitive,
  type SameShape,
  strict,
  toStandard,
} from "../protocol";
import { elementsIn, resultFor } from "../standard/elements";
import { storedValues, withValues } from "../standard/structure";

/**
 * A copy of the same kind in a dtype. Floats become integers by dropping the fraction, and one that does not fit
 * is a `dtype` error. `bool` is 1 for anything but 0.
 * @example
 * toArray(astype(dense([1.7, -1.7]), "int32")); // => [1, -1]
 * astype(dense([3e9]), "int32"); // throws "astype: 3000000000 does not fit int32"
 */
export const astype = /* @__PURE__ */ strict(
  "astype(x, dtype)",
  <X extends Operand>(given: X, dtype: DType): SameShape<X> => {
    const x = operandWithOrigin("astype", given);
    const rounds = !isFloat(checkDType("astype", dtype)) && dtype !== x.dtype;
    const result: AnyArray = apply(rounds ? ROUND_TO_DTYPE : ASTYPE, [x], [dtype]);
    if (dtype === x.dtype) kept.get(x)?.share(result, false);
    return result as never;
  },
);

const ASTYPE: Primitive<[AnyArray], [DType]> = {
  name: "astype",
  run: astype,
  infer: ([{ shape }], [dtype]) => ({ shape, dtype }),
  host([x], params, call) {
    const copy = astypeStandard([x], params, call);
    return isBatch(x) ? x.asBatch(copy) : copy;
  },
  // Each mode gives a tangent the dtype of its own primal.
  derivative: { forward: ([t]) => t, backward: (dy) => dy, reads: () => false },
  batch: "stacked",
  copies: true,
  neverFails: true,
};

const ROUND_TO_DTYPE: typeof ASTYPE = /* @__PURE__ */ Object.assign({}, ASTYPE, { derivative: "flat" });

function astypeStandard([array]: [AnyArray], [dtype]: [DType], call: Call): HostArray {
  const x = toStandard(call.verb, array);
  if (x.kind !== "dense") return withValues(x, astype(storedValues(x), dtype));
  if (dtype === "bool") return makeDense(dtype, x.shape, castStorage(call.verb, x.data, dtype));
  if (dtype === "int32" && isFloat(x.dtype))
    for (let i = 0; i < x.data.length; i++) checkedCast(call.verb, x.data[i], dtype);
  const result = resultFor(call);
  result.data.set(x.data);
  return result;
}

type Callback = (value: number, position: number) => number;

/**
 * Calls `f` once for each element, in row-major order, structural zeros included. The result is dense and of
 * a float dtype.
 * @example
 * toArray(map(dense([1, 2, 3]), (value, position) => value * position)); // => [0, 2, 6]
 */
export const map = /* @__PURE__ */ strict(
  "map(x, f)",
  <X extends AnyArray>(given: X, f: Callback): SameShape<X> => {
    const x = operandWithOrigin("map", given);
    checkFunction("map", f);
    return apply(MAP, [x], [f]);
  },
);

const MAP: Primitive<[AnyArray], [Callback]> = {
  name: "map",
  run: map,
  infer: ([{ shape, dtype }]) => ({ shape, dtype: floating(dtype) }),
  host: mapStandard,
  derivative: "refused",
  batch: "each",
  callsBack: true,
};

function mapStandard([x]: [AnyArray], [f]: [Callback], call: Call): HostArray {
  const values = elementsIn(call.verb, x, x.dtype);
  const result = resultFor(call);
  const { data } = result;
  for (let i = 0; i < values.length; i++) {
    const value: unknown = f(values[i], i);
    if (typeof value !== "number" && typeof value !== "boolean") {
      fail(isTraced(value) ? "autodiff" : "dtype", "map", `f returned ${typeof value}, not a number`);
    }
    data[i] = +value;
  }
  return result;
}
