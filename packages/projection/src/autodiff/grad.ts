import { get, reshape } from "@structured-arrays/core";
import { createArena } from "@structured-arrays/core/kernels";
import {
  asOperand,
  checkFunction,
  dtypeOf,
  fail,
  floating,
  isMarker,
  isNumberLike,
  isTraced,
  mapLeaves,
  type Operand,
  shapeOf,
  showList,
  strict,
  type Traced,
  tracing,
} from "@structured-arrays/core/protocol";
import { zeros } from "@structured-arrays/fill";
import { checkTangentShape } from "../conform";
import { projectorOf } from "../leaf";
import { ordinary } from "../pattern";
import type { BackwardPass } from "./backward";
import { ownCopy } from "./operands";
import { isOnTape, record } from "./reverse";
import { Tape } from "./tape";
import type { ArrayOf, Gradient, ScalarOf, Tangents, TracedTree, Untraced, Value } from "./types";

type Loss = (params: unknown, ...rest: unknown[]) => unknown;

/** A tree that a function on this tape has returned, with plain values that outlive the tape. */
function unwrapped(tape: Tape, tree: unknown): unknown {
  return mapLeaves(tape.verb, tree, (leaf) => (isOnTape(leaf, tape) ? ownCopy(leaf.inner) : leaf));
}

function differentiate(verb: string, f: Loss, params: unknown, rest: unknown[], hasAux = false) {
  // An outer transformation keeps the values that are computed here, so their memory cannot be reused.
  const arena = tracing.running.length === 0 ? createArena() : undefined;
  const tape = new Tape(verb, false, arena);
  try {
    const { output, gradients } = record(tape, params, (traced) => f(traced, ...rest));
    if (hasAux && !(Array.isArray(output) && output.length === 2))
      fail("dtype", verb, "with aux, f must return [loss, aux]");
    const [loss, aux] = hasAux ? (output as unknown[]) : [output];
    const result = asOperand(verb, loss) ?? fail("dtype", verb, "f must return a number or a 0-d array");
    if (shapeOf(result).length) {
      fail(
        "shape",
        verb,
        `f returned the shape ${showList(shapeOf(result))}; reduce it to a scalar, or use vjp`,
      );
    }
    const scalar = isOnTape(result, tape) ? result.inner : result;
    const value =
      typeof scalar === "number" || isNumberLike(scalar) || scalar.device ? scalar : get(scalar, []);
    const extra = hasAux && { aux: unwrapped(tape, aux) };
    return {
      value,
      grad: gradients((pass) => isOnTape(result, tape) && pass.add(result, 1, false)),
      ...extra,
    };
  } finally {
    tape.nodes.length = 0;
    arena?.reset();
  }
}

/**
 * The gradient of a scalar function in its first argument: an array, a number, or any tree of them. Each
 * leaf of the result is projected onto its parameter, and keeps its structure. Further arguments are passed
 * on and not differentiated. The cost is two to three times that of `f`.
 * @example
 * const table = dense(new Float32Array(4000), [1000, 4]);
 * grad((t) => sum(take(t, [7, 7, 9], 0)))(table).kind; // => "rowSparse"
 * toArray(grad((x) => dot(x, x))(dense([1, 2]))); // => [2, 4]
 */
export const grad = /* @__PURE__ */ strict(
  "grad(f)",
  <P = Traced, Rest extends unknown[] = []>(f: (params: P, ...rest: Rest) => Operand) => {
    checkFunction("grad", f);
    return <Q extends Untraced<P>>(params: Q, ...rest: Rest): Gradient<Q> =>
      differentiate("grad", f as Loss, params, rest).grad as never;
  },
);

export interface ValueAndGrad {
  <P = Traced, Rest extends unknown[] = []>(
    f: (params: P, ...rest: Rest) => Operand,
    options?: { readonly aux?: false },
  ): <Q extends Untraced<P>>(params: Q, ...rest: Rest) => { value: ScalarOf<Q>; grad: Gradient<Q> };
  <P = Traced, Rest extends unknown[] = [], Aux = unknown>(
    f: (params: P, ...rest: Rest) => readonly [loss: Operand, aux: Aux],
    options: { readonly aux: true },
  ): <Q extends Untraced<P>>(
    params: Q,
    ...rest: Rest
  ) => { value: ScalarOf<Q>; grad: Gradient<Q>; aux: Value<Aux, ArrayOf<Q>> };
}

/**
 * As `grad`, with the function's value from the same pass: a number, or a 0-d array on a GPU. With `aux`, `f` returns
 * its loss and any other tree, which comes back too and is not differentiated.
 * @example
 * valueAndGrad((x) => mul(x, x))(3); // => { value: 9, grad: 6 }
 * valueAndGrad((x) => [mul(x, x), add(x, 1)], { aux: true })(3); // => { value: 9, grad: 6, aux: 4 }
 */
export const valueAndGrad = /* @__PURE__ */ strict(
  "valueAndGrad(f, { aux })",
  (f: Loss, { aux = false }: { aux?: boolean } = {}) => {
    checkFunction("valueAndGrad", f);
    if (typeof aux !== "boolean") fail("dtype", "valueAndGrad", `aux is ${aux}; use true or false`);
    return (params: unknown, ...rest: unknown[]) => differentiate("valueAndGrad", f, params, rest, aux);
  },
) as unknown as ValueAndGrad;

/** A caller's cotangent of `x`, checked, in its shape and float dtype, and without an origin. */
export function checkCotangent(verb: string, x: Operand, cotangent: unknown): Operand {
  if (isTraced(cotangent)) {
    checkTangentShape(verb, cotangent.shape, shapeOf(x));
    return cotangent.shape.length === shapeOf(x).length
      ? ordinary(cotangent)
      : reshape(cotangent, shapeOf(x));
  }
  return ordinary(projectorOf(verb, zeros(shapeOf(x), { dtype: floating(dtypeOf(x)) }))(cotangent));
}

/**
 * The value of `f(...args)`, which may be any tree, and its pullback: a function from a cotangent of that
 * value to a list with the tangent of each argument. The pullback may be called any number of times, and
 * keeps copies of the operands that it needs, so the arguments may change meanwhile.
 * @example
 * const { value, pullback } = vjp((a, b) => mul(a, b), dense([1, 2]), 10);
 * toArray(value); // => [10, 20]
 * pullback(dense([1, 1]))[1]; // => 3
 */
export function vjp<Args extends unknown[], Output>(
  f: (...args: NoInfer<TracedTree<Args>> & unknown[]) => Output,
  ...args: Args
): { value: Value<Output, ArrayOf<Args>>; pullback(cotangent: Tangents<Output>): Gradient<Args> } {
  checkFunction("vjp", f);
  const tape = new Tape("vjp", true);
  const { output, gradients } = record(tape, args, (traced) =>
    (f as (...args: unknown[]) => Output)(...(traced as unknown[])),
  );
  return {
    value: unwrapped(tape, output) as never,
    pullback: strict("pullback(cotangent)", (cotangents) => {
      if (cotangents === undefined) fail("dtype", "pullback", "give a cotangent, such as 1 for a scalar");
      const seed = (pass: BackwardPass) => (leaf: unknown, cotangent: unknown) => {
        const result = asOperand("pullback", leaf);
        if (result === undefined || isMarker(cotangent)) return leaf;
        const checked = checkCotangent("pullback", result, cotangent);
        if (isOnTape(result, tape)) pass.add(result, checked, false);
        return leaf;
      };
      return gradients((pass) => mapLeaves("pullback", output, seed(pass), cotangents)) as never;
    }),
  };
}
