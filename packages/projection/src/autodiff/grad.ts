import { get, reshape } from "@structured-arrays/core";
import { createArena } from "@structured-arrays/core/kernels";
import {
  asOperand,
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
  type Traced,
  tracing,
} from "@structured-arrays/core/protocol";
import { zeros } from "@structured-arrays/fill";
import { checkTangentShape } from "../conform";
import { projectorOf } from "../leaf";
import type { BackwardPass } from "./backward";
import { copyOf } from "./operands";
import { isOnTape, record } from "./reverse";
import { Tape } from "./tape";
import type { ArrayOf, Gradient, ScalarOf, Tangents, TracedTree, Untraced, Value } from "./types";

type Loss = (params: never, ...rest: never) => Operand;

function differentiate(
  verb: string,
  f: Loss,
  params: unknown,
  rest: unknown[],
): { value: Operand; grad: unknown } {
  // An outer transformation keeps the values that are computed here, so their memory cannot be reused.
  const arena = tracing.running.length === 0 ? createArena() : undefined;
  const tape = new Tape(verb, false, arena);
  try {
    const { output, gradients } = record(tape, params, (traced) =>
      (f as (...args: unknown[]) => Operand)(traced, ...rest),
    );
    const result = asOperand(verb, output) ?? fail("dtype", verb, "f must return a number or a 0-d array");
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
    return { value, grad: gradients((pass) => isOnTape(result, tape) && pass.add(result, 1, false)) };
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
export function grad<P = Traced, Rest extends unknown[] = []>(
  f: (params: P, ...rest: Rest) => Operand,
): <Q extends Untraced<P>>(params: Q, ...rest: Rest) => Gradient<Q> {
  return (params, ...rest) => differentiate("grad", f, params, rest).grad as never;
}

/**
 * As `grad`, with the function's value from the same pass: a number, or a 0-d array on a GPU.
 * @example
 * valueAndGrad((x) => mul(x, x))(3); // => { value: 9, grad: 6 }
 */
export function valueAndGrad<P = Traced, Rest extends unknown[] = []>(
  f: (params: P, ...rest: Rest) => Operand,
): <Q extends Untraced<P>>(params: Q, ...rest: Rest) => { value: ScalarOf<Q>; grad: Gradient<Q> } {
  return (params, ...rest) => differentiate("valueAndGrad", f, params, rest) as never;
}

/** A caller's cotangent of `x`, checked, in its shape and float dtype, and without an origin. */
export function checkCotangent(verb: string, x: Operand, cotangent: unknown): Operand {
  if (isTraced(cotangent)) {
    checkTangentShape(verb, cotangent.shape, shapeOf(x));
    return cotangent.shape.length === shapeOf(x).length ? cotangent : reshape(cotangent, shapeOf(x));
  }
  return projectorOf(verb, zeros(shapeOf(x), { dtype: floating(dtypeOf(x)) }))(cotangent);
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
  const tape = new Tape("vjp", true);
  const { output, gradients } = record(tape, args, (traced) =>
    (f as (...args: unknown[]) => Output)(...(traced as unknown[])),
  );
  return {
    value: mapLeaves("vjp", output, (leaf) =>
      !isOnTape(leaf, tape) ? leaf : isTraced(leaf.inner) ? leaf.inner : copyOf(leaf.inner),
    ) as never,
    pullback(cotangents) {
      if (cotangents === undefined) fail("dtype", "pullback", "give a cotangent, such as 1 for a scalar");
      const seed = (pass: BackwardPass) => (leaf: unknown, cotangent: unknown) => {
        const result = asOperand("pullback", leaf);
        if (result === undefined || isMarker(cotangent)) return leaf;
        const checked = checkCotangent("pullback", result, cotangent);
        if (isOnTape(result, tape)) pass.add(result, checked, false);
        return leaf;
      };
      return gradients((pass) => mapLeaves("pullback", output, seed(pass), cotangents)) as never;
    },
  };
}
