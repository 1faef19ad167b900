import { checkDestination, checkDestinationDType, writeTo } from "../dispatch/destination";
import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { logSoftmaxRows, softmaxRows } from "../kernels";
import {
  type AnyArray,
  checkArgumentCount,
  checkAxis,
  type Derivative,
  type DerivativeVerbs,
  floating,
  type Operand,
  type Primitive,
  type SameShape,
  strict,
} from "../protocol";
import { exp, expm1 } from "../scalar/exponential";
import * as s from "../scalar/instructions";
import { elementsIn, resultFor } from "../standard/elements";
import { formula } from "./formula";
import { withAxisMoved } from "./layout";

/** A function along one axis, by default the last. With `out`, it fills and returns that array. */
export interface RowFunction {
  <X extends AnyArray>(x: X, axis?: number): SameShape<X>;
  <Out extends AnyArray>(x: AnyArray, out: Out): Out;
  <Out extends AnyArray>(x: AnyArray, axis: number | undefined, out: Out): Out;
}

function rowVerb(
  verb: string,
  kernel: typeof logSoftmaxRows,
  derivative: Derivative<[AnyArray], []>,
  facts?: Pick<Primitive, "rowFormula">,
): RowFunction {
  const usage = `${verb}(x, axis, out)`;
  const run = (given: AnyArray, second?: number | AnyArray, third?: AnyArray): AnyArray => {
    if (typeof second === "object") checkArgumentCount(usage, [given, second, third], 2);
    const x = operand(verb, given);
    const out = typeof second === "object" ? second : third;
    const last = x.shape.length - 1;
    const axis = checkAxis(verb, typeof second === "object" ? -1 : (second ?? -1), x.shape.length);
    if (axis === last) return apply(primitive, [x], [], out);
    const result = withAxisMoved(run(withAxisMoved(x, axis, last)), last, axis);
    if (!out) return result;
    checkDestinationDType(verb, checkDestination(verb, out, x.shape, [x]), result.dtype);
    writeTo(verb, operand(verb, out), result);
    return out;
  };
  const primitive: Primitive<[AnyArray], []> = {
    name: verb,
    run,
    infer: ([{ shape, dtype }]) => ({ shape, dtype: floating(dtype) }),
    host([x], _, call) {
      const values = elementsIn(verb, x, call.dtype);
      const result = resultFor(call);
      const width = x.shape[x.shape.length - 1];
      if (values.length > 0) kernel(result.data, values, values.length / width, width);
      return result;
    },
    derivative,
    batch: "stacked",
    neverFails: true,
    ...facts,
  };
  return strict(usage, run) as RowFunction;
}

/**
 * `t` less its mean under the probabilities `p`. That cancels for a class that is nearly certain, so callers take the
 * mean out a second time, which puts back what the first one rounded away.
 */
function centred(t: Operand, p: Operand, { mul, sub, sum }: DerivativeVerbs): Operand {
  return sub(t, sum(mul(t, p), -1, { keepDims: true }));
}

const weighed = /* @__PURE__ */ formula("weighed", 3, (t, mean, p) => s.mul(s.sub(t, mean), p));
const lessShare = /* @__PURE__ */ formula("lessShare", 3, (x, total, p) => s.sub(x, s.mul(total, p)));

/**
 * Probabilities along an axis, by default the last, without overflow.
 * @example
 * toArray(softmax(dense([1000, 1000]))); // => [0.5, 0.5]
 */
export const softmax: RowFunction = /* @__PURE__ */ rowVerb(
  "softmax",
  softmaxRows,
  {
    forward: ([t], { value }, verbs) =>
      verbs.mul(centred(centred(t as Operand, value, verbs), value, verbs), value),
    // The Jacobian is symmetric, so this is the forward rule in fewer passes.
    backward(dy, { value }, _, { mul, sum }) {
      const rough = weighed(dy, sum(mul(dy, value), -1, { keepDims: true }), value);
      return lessShare(rough, sum(rough, -1, { keepDims: true }), value);
    },
    reads: () => false,
  },
  {
    rowFormula(x, reduce) {
      const term = exp(s.sub(x, reduce({ combine: s.maximum, identity: -Infinity }, x)));
      return s.div(term, reduce({ combine: s.add, identity: 0 }, term));
    },
  },
);

/** `dy − total·exp(y)`, arranged so that nothing cancels where `exp(y)` is nearly 1. */
export const lessShareOfTotal = /* @__PURE__ */ formula("lessShareOfTotal", 3, (dy, total, y) =>
  s.sub(s.mul(s.sub(dy, total), exp(y)), s.mul(dy, expm1(y))),
);

/**
 * The logarithm of `softmax`, accurate where the probabilities underflow.
 * @example
 * toArray(logSoftmax(dense([0, -1000]))); // => [0, -1000]
 */
export const logSoftmax: RowFunction = /* @__PURE__ */ rowVerb("logSoftmax", logSoftmaxRows, {
  forward([t], { value }, verbs) {
    const p = verbs.exp(value);
    return centred(centred(t as Operand, p, verbs), p, verbs);
  },
  backward: (dy, { value }, _, { sum }) => lessShareOfTotal(dy, sum(dy, -1, { keepDims: true }), value),
  reads: () => false,
});
