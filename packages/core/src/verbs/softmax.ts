import { checkDestination, checkDestinationDType, writeTo } from "../dispatch/destination";
import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { logSoftmaxRows, softmaxRows } from "../kernels";
import {
  type AnyArray,
  type BasicVerbs,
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
import type { Expr } from "../scalar/expression";
import * as s from "../scalar/instructions";
import { elementsIn, resultFor } from "../standard/elements";
import { isFull } from "./composite";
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

// The slopes along a row hold `t − Σ p·t`, which cancels for a class whose probability `p` is nearly 1. Adding a number
// to a row of `t` changes no slope, so that class's own `t` is first taken from all.
const isSure = (p: Expr) => s.greater(p, 0.75);
const ofSure = /* @__PURE__ */ formula("ofSure", 2, (t, p) => s.select(isSure(p), t, 0), [0]);
const ofOthers = /* @__PURE__ */ formula("ofOthers", 2, (t, p) => s.select(isSure(p), 0, t), [0]);
const KEEP = { keepDims: true } as const;

/** `t − Σ p·t` along the last axis. */
function centred(t: Operand, p: Operand, { mul, sub, sum }: DerivativeVerbs): Operand {
  const moved = ofOthers(sub(t, sum(ofSure(t, p), -1, KEEP)), p);
  return sub(moved, sum(mul(moved, p), -1, KEEP));
}

const weighed = /* @__PURE__ */ formula("weighed", 3, (t, shift, p) =>
  s.select(isSure(p), 0, s.mul(s.sub(t, shift), p)),
);
const timesOthers = /* @__PURE__ */ formula(
  "timesOthers",
  2,
  (t, p) => s.select(isSure(p), 0, s.mul(t, p)),
  [0],
);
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
    forward: ([t], { value }, verbs) => verbs.mul(centred(t as Operand, value, verbs), value),
    // The Jacobian is symmetric, so this is the forward rule in fewer passes.
    backward(dy, { value }, _, { mul, sub, sum }) {
      const shift = sum(ofSure(dy, value), -1, KEEP);
      if (isFull(shift)) {
        const terms = weighed(dy, shift, value);
        return lessShare(terms, sum(terms, -1, KEEP), value);
      }
      // Products skip empty rows.
      const terms = sub(timesOthers(dy, value), timesOthers(shift, value));
      return sub(terms, mul(sum(terms, -1, KEEP), value));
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

const isSureLog = (y: Expr) => s.greater(y, -0.25);
const ofSureLog = /* @__PURE__ */ formula("ofSureLog", 2, (dy, y) => s.select(isSureLog(y), dy, 0), [0]);
const ofOtherLogs = /* @__PURE__ */ formula("ofOtherLogs", 2, (dy, y) => s.select(isSureLog(y), 0, dy), [0]);
const lessShareOfLogs = /* @__PURE__ */ formula("lessShareOfLogs", 4, (dy, total, others, y) =>
  s.select(isSureLog(y), s.neg(s.add(others, s.mul(total, expm1(y)))), s.sub(dy, s.mul(total, exp(y)))),
);
const shareOfLogs = /* @__PURE__ */ formula(
  "shareOfLogs",
  2,
  (total, y) => s.mul(total, s.select(isSureLog(y), expm1(y), exp(y))),
  [0],
);

/** `dy − Σ dy · exp(y)` along the last axis, arranged so that nothing cancels where `exp(y)` is nearly 1. */
export function pullLogs(dy: Operand, y: Operand, { sub, sum }: BasicVerbs): Operand {
  const [total, rest] = [sum(dy, -1, KEEP), ofOtherLogs(dy, y)];
  const others = sum(rest, -1, KEEP);
  if (isFull(total)) return lessShareOfLogs(dy, total, others, y);
  // Products skip empty rows.
  return sub(sub(rest, shareOfLogs(total, y)), ofSureLog(others, y));
}

/**
 * The logarithm of `softmax`, accurate where the probabilities underflow.
 * @example
 * toArray(logSoftmax(dense([0, -1000]))); // => [0, -1000]
 */
export const logSoftmax: RowFunction = /* @__PURE__ */ rowVerb("logSoftmax", logSoftmaxRows, {
  forward: ([t], { value }, verbs) => centred(t as Operand, verbs.exp(value), verbs),
  backward: (dy, { value }, _, verbs) => pullLogs(dy, value, verbs),
  reads: () => false,
});
