import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { allFinite } from "../kernels";
import { recur, runningProducts } from "../kernels/loops/lanes.gen";
import { typeIndex } from "../kernels/types";
import {
  type AnyArray,
  type Call,
  castStorage,
  checkAxis,
  checkInt32,
  entriesOf,
  type HostArray,
  makeSparse,
  type Operand,
  type Primitive,
  promote,
  type Result,
  type Sparse,
  strict,
  summable,
  toStandard,
} from "../protocol";
import { elementsIn, resultFor } from "../standard/elements";
import { lanesOf } from "../standard/lanes";
import { aroundAxis, coordinates } from "../standard/positions";
import { isThin } from "../standard/structure";
import { add, mul } from "./arithmetic";
import { constant } from "./composite";
import { concat } from "./join";
import { broadcastTo, reshape } from "./layout";
import { flip } from "./rearrange";
import { slice } from "./select";

/** `x` moved one place along an axis, with `value` in the place that it leaves. */
function delayed(given: Operand, axis: number, value: number): AnyArray {
  const x = given as AnyArray;
  const kept = Math.max(x.shape[axis] - 1, 0);
  return concat(
    [constant(x.shape.with(axis, x.shape[axis] - kept), x.dtype, value), slice(x, axis, 0, kept)],
    axis,
  );
}

/**
 * Running products along an axis, or with no axis along all the elements as one vector. The gradient is right at zeros.
 * @example
 * toArray(cumprod(dense([2, 3, 4]))); // => [2, 6, 24]
 */
export const cumprod = /* @__PURE__ */ strict(
  "cumprod(x, axis)",
  <X extends AnyArray>(given: X, along?: number): Result<X> => {
    const x = along === undefined ? reshape(operand("cumprod", given), [-1]) : operand("cumprod", given);
    const axis = checkAxis("cumprod", along ?? 0, x.shape.length);
    return apply(CUMPROD, [x], [axis]);
  },
);

const CUMPROD: Primitive<[AnyArray], [axis: number]> = {
  name: "cumprod",
  run: cumprod,
  infer: ([{ shape, dtype }]) => ({ shape, dtype: summable(dtype) }),
  host([array], [axis], call): HostArray {
    const { verb, dtype } = call;
    const x = toStandard(verb, array);
    const fromEntries = isThin(x) && productsOfEntries(entriesOf(verb, x), axis, call);
    if (fromEntries) return fromEntries;
    const values = elementsIn(verb, x, dtype);
    const result = resultFor(call);
    if (values.length > 0)
      runningProducts[typeIndex(values)](result.data, values, ...aroundAxis(x.shape, axis));
    return result;
  },
  // The product rule, step by step. Dividing the products by each factor would fail at zeros.
  derivative: {
    forward: ([t], { operands: [x], params: [axis], value }) =>
      recurrence(x, mul(t as AnyArray, delayed(value, axis, 1)), axis),
  },
  batch: ({ operands: [x], params: [axis] }) => cumprod(x, axis + 1),
};

/** A lane's products are 0 from its first structural zero on. `undefined` if that 0 would meet NaN or an infinity. */
function productsOfEntries(x: Sparse, axis: number, { verb, dtype, shape }: Call): Sparse | undefined {
  const { used, slots } = lanesOf(x, axis);
  const along = coordinates(x.positions, shape, axis);
  const reached = new Float64Array(used.length);
  const running = new Float64Array(used.length).fill(1);
  const products = new Float64Array(slots.length);
  slots.forEach((slot, i) => {
    running[slot] *= along[i] === reached[slot]++ ? x.values[i] : 0 * x.values[i];
    products[i] = dtype === "int32" ? checkInt32(verb, running[slot]) : running[slot];
  });
  return allFinite(products)
    ? makeSparse(dtype, shape, x.positions, castStorage(verb, products, dtype))
    : undefined;
}

/** The `y` with `y[i] = factors[i]·y[i − 1] + terms[i]` along an axis. Its own derivatives are recurrences too. */
function recurrence(factors: AnyArray, terms: AnyArray, axis: number): AnyArray {
  return apply(RECURRENCE, [factors, terms], [axis]);
}

const RECURRENCE: Primitive<[factors: AnyArray, terms: AnyArray], [axis: number]> = {
  name: "recurrence",
  run: recurrence,
  infer: ([factors, { shape, dtype }]) => ({ shape, dtype: promote(factors.dtype, dtype) }),
  host(operands, [axis], call) {
    const [factors, terms] = operands.map((x) => elementsIn("cumprod", x, call.dtype));
    const result = resultFor(call);
    if (terms.length > 0)
      recur[typeIndex(terms)](result.data, factors, terms, ...aroundAxis(call.shape, axis));
    return result;
  },
  derivative: {
    forward([ofFactors, ofTerms], { operands: [factors], params: [axis], value }) {
      const parts = [ofFactors && mul(ofFactors, delayed(value, axis, 0)), ofTerms].filter(
        (part) => part !== undefined,
      );
      return recurrence(factors, parts.reduce((a, b) => add(a, b)) as AnyArray, axis);
    },
    backward(dy, { operands: [factors], params: [axis], value }, index) {
      const ofTerms = flip(
        recurrence(delayed(flip(factors, axis), axis, 0), flip(dy as AnyArray, axis), axis),
        axis,
      );
      return index === 1 ? ofTerms : mul(ofTerms, delayed(value, axis, 0));
    },
    reads: (_, operand) => operand === 0,
  },
  batch({ operands, params: [axis], isBatched, size }) {
    const [factors, terms] = operands.map((x, i) => (isBatched[i] ? x : broadcastTo(x, [size, ...x.shape])));
    return recurrence(factors, terms, axis + 1);
  },
};
