import { createArena } from "@structured-arrays/core/kernels";
import {
  fail,
  floating,
  type Operand,
  showList,
  storedAt,
  type Traced,
} from "@structured-arrays/core/protocol";
import { zeros } from "@structured-arrays/fill";
import { projectorOf } from "../leaf";
import { isMarker } from "../tangents";
import { asOperand, mapTree } from "../tree";
import type { BackwardPass } from "./backward";
import { copyOf, dtypeOf, shapeOf } from "./operands";
import { Tape } from "./tape";
import { trace } from "./trace";
import { isTraced } from "./traced";
import type { ArrayOf, Gradient, ScalarOf, Tangents, TracedTree, Untraced, Value } from "./types";

type Loss = (params: never, ...rest: never) => Operand;

function differentiate(
  verb: string,
  f: Loss,
  params: unknown,
  rest: unknown[],
): { value: Operand; grad: unknown } {
  const arena = createArena();
  const tape = new Tape(verb, arena);
  try {
    const { output, gradients } = trace(tape, params, (traced) =>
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
    const scalar = isTraced(result) ? result.primal : result;
    const value = typeof scalar === "number" || scalar.device ? scalar : (storedAt(scalar, 0) ?? 0);
    return { value, grad: gradients((pass) => isTraced(result) && pass.add(result, 1, false)) };
  } finally {
    tape.nodes.length = 0;
    arena.reset();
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
  const tape = new Tape("vjp");
  const { output, gradients } = trace(tape, args, (traced) =>
    (f as (...args: unknown[]) => Output)(...(traced as unknown[])),
  );
  return {
    value: mapTree("vjp", output, (leaf) => (isTraced(leaf) ? copyOf(leaf.primal) : leaf)) as never,
    pullback(cotangents) {
      if (cotangents === undefined) fail("dtype", "pullback", "give a cotangent, such as 1 for a scalar");
      const seed = (pass: BackwardPass) => (leaf: unknown, cotangent: unknown) => {
        const result = asOperand("pullback", leaf);
        if (result === undefined || isMarker(cotangent)) return leaf;
        const checked = checkCotangent("pullback", result, cotangent);
        if (isTraced(result)) pass.add(result, checked, false);
        return leaf;
      };
      return gradients((pass) => mapTree("pullback", output, seed(pass), cotangents)) as never;
    },
  };
}
