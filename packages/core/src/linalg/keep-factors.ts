import { apply } from "../dispatch/dispatch";
import {
  type AnyArray,
  type Derivative,
  linear,
  listOf,
  type Operand,
  type Primitive,
  type Results,
  type Step,
} from "../protocol";
import { isBanded } from "./banded/bands";
import { formOf } from "./forms";
import { kept } from "./kept";
import { attachSolvers } from "./solvers";
import { sparseSystem } from "./sparse/solver";

/** Below this order, factorising again costs less than keeping the factors. */
const MIN_KEPT_ORDER = 48;

/** `a` itself, which from now on keeps any factors that are computed for it, and shares them with its transpose. */
export function keepFactors(a: AnyArray): AnyArray {
  const [m, n] = a.shape.slice(-2);
  return m === n && n >= MIN_KEPT_ORDER && !a.device ? apply(KEEP_FACTORS, [a], []) : a;
}

const KEEP_FACTORS: Primitive<[AnyArray], []> = {
  name: "keepFactors",
  run: keepFactors,
  infer: ([a]) => a,
  host([a], _, { verb }) {
    const hasOwnRules = a.family !== undefined && !isBanded(a);
    if (kept.has(a) || hasOwnRules) return a;
    if (sparseSystem(verb, a) || formOf(verb, a).form === "full") attachSolvers(a);
    return a;
  },
  derivative: /* @__PURE__ */ linear((dy) => dy),
  batch: "stacked",
  moves: true,
  view: true,
};

/** The `derivative` of a verb that factorises its first operand, with rules that reuse the factors of the forward pass. */
export function keepingFactors<O extends [AnyArray, ...Operand[]]>(
  { forward, backward, reads }: Derivative<O, []>,
  run: (...operands: O) => Results,
): Derivative<O, []> {
  const withKept = (step: Step<O, []>): Step<O, []> => {
    const { primitive, operands, params, value, results } = step;
    // A solve that is recorded only to be transposed, as a part of another derivative, has no residual.
    if (results.length === 1) return step;
    return {
      primitive,
      operands: operands.with(0, results[results.length - 1]) as O,
      params,
      value,
      results,
    };
  };
  return {
    withResiduals(given) {
      const operands = given.with(0, keepFactors(given[0])) as O;
      return [...listOf(run(...operands)), operands[0]];
    },
    forward: (tangents, step, verbs) => forward(tangents, withKept(step), verbs),
    ...(backward && { backward: (dy, step, ...rest) => backward(dy, withKept(step), ...rest) }),
    ...(reads && { reads }),
  };
}
