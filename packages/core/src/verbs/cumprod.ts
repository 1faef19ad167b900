import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  checkAxis,
  type Operand,
  type Primitive,
  promote,
  type Result,
  strict,
  summable,
} from "../protocol";
import { cumprodStandard, recurrenceStandard } from "../standard/cumprod";
import { add, mul } from "./arithmetic";
import { constant } from "./composite";
import { unbroadcast } from "./elementwise";
import { concat } from "./join";
import { broadcastTo, reshape, withItemRank } from "./layout";
import { flip } from "./rearrange";
import { slice } from "./slice";

/** `x` moved one place along an axis, with `value` in the place that it leaves. */
function delayed(given: Operand, along: number, value: number): AnyArray {
  const x = given as AnyArray;
  const axis = checkAxis("cumprod", along, x.shape.length);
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
  host: cumprodStandard,
  // The product rule, step by step. Dividing the products by each factor would fail at zeros.
  derivative: {
    forward: ([t], { operands: [x], params: [axis], value }) =>
      recurrence(x, mul(t as AnyArray, delayed(value, axis, 1)), axis),
  },
  batch: "axis",
};

/**
 * The `y` with `y[i] = factors[i]·y[i − 1] + terms[i]` along an axis. Its own derivatives are recurrences too. On the host,
 * the factors may lack leading axes, so that a Jacobian's many tangents share them.
 */
function recurrence(factors: AnyArray, terms: AnyArray, axis: number): AnyArray {
  return apply(RECURRENCE, [factors, terms], [axis]);
}

const RECURRENCE: Primitive<[factors: AnyArray, terms: AnyArray], [axis: number]> = {
  name: "recurrence",
  run: recurrence,
  infer: ([factors, { shape, dtype }]) => ({ shape, dtype: promote(factors.dtype, dtype) }),
  host: recurrenceStandard,
  derivative: {
    forward([ofFactors, ofTerms], { operands: [factors], params: [axis], value }) {
      const parts = [ofFactors && mul(ofFactors, delayed(value, axis, 0)), ofTerms].filter(
        (part) => part !== undefined,
      );
      return recurrence(factors, parts.reduce((a, b) => add(a, b)) as AnyArray, axis);
    },
    backward(dy, { operands: [factors, terms], params: [along], value }, index, verbs) {
      const axis = along - terms.shape.length;
      const backwards = recurrence(delayed(flip(factors, axis), axis, 0), flip(dy as AnyArray, axis), along);
      const ofTerms = flip(backwards, axis);
      return index === 1 ? ofTerms : unbroadcast(mul(ofTerms, delayed(value, axis, 0)), factors.shape, verbs);
    },
    reads: (_, operand) => operand === 0,
  },
  batch({ operands: [factors, terms], params: [axis], isBatched, size, call }) {
    const spread = (x: AnyArray) => broadcastTo(x, [size, ...call.shape]);
    const lined = isBatched[0] ? withItemRank(factors, call.shape.length) : factors;
    return recurrence(
      isBatched[0] || factors.device ? spread(lined) : lined,
      isBatched[1] ? terms : spread(terms),
      axis + 1,
    );
  },
};
