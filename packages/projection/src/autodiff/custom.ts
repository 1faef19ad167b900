import { fail, type Operand } from "@structured-arrays/core/protocol";
import { zeros } from "@structured-arrays/fill";
import { isMarker, type NoTangent, type ZeroTangent } from "../tangents";
import { asOperand, isArray, mapTree } from "../tree";
import { checkCotangent } from "./grad";
import { copyOf, dtypeOf } from "./operands";
import { checkLive, isTraced, Operation, TracedArray } from "./traced";
import type { Value } from "./types";

/** The value of a traced array, in memory that the tape will not reuse. */
function plainValue(x: TracedArray): Operand {
  return x.borrowed ? x.primal : copyOf(x.primal);
}

/**
 * The plain value of a traced array, or of each one in a tree. It counts as a constant, can be read, and
 * outlives the call. A parameter comes back as it is, a scalar as a number, and anything else as a copy.
 * @example
 * grad((x) => mul(x, stopGradient(x)))(3); // => 3
 */
export function stopGradient<T>(x: T): Value<T> {
  return mapTree("stopGradient", x, (leaf) =>
    isTraced(leaf) && checkLive("stopGradient", leaf) ? plainValue(leaf) : leaf,
  ) as Value<T>;
}

/** What a custom rule returns, as `vjp` does. */
export interface CustomVjp {
  readonly value: Operand;
  /** Lists a tangent for each argument. Those of untraced arguments are ignored. */
  pullback(cotangent: Operand): readonly (Operand | NoTangent | ZeroTangent | undefined)[];
}

/**
 * `f`, with a derivative of your own. When an argument is traced, `rule` is called in its place with plain
 * values, which it may read and keep, and answers as `vjp` would. Test it with `checkGradient`.
 * @example
 * import type { Operand } from "@structured-arrays/core/protocol";
 * const reversed = customVjp((x: Operand) => x, (x) => ({ value: x, pullback: (dy) => [neg(dy)] }));
 * grad((x) => mul(reversed(x), 2))(5); // => -2
 */
export function customVjp<Args extends unknown[], Result extends Operand>(
  f: (...args: Args) => Result,
  rule: (...args: Args) => CustomVjp,
): (...args: Args) => Result {
  const verb = "customVjp";
  return (...args) => {
    const tape = args.find(isTraced)?.tracer;
    if (!tape) {
      const result = f(...args);
      // It came through a tree or a closure, and so has the gradient of `f` and not the rule's.
      return isTraced(result)
        ? fail("autodiff", verb, "pass each traced array as an argument of its own")
        : result;
    }
    const inputs = args.map((x) => (isTraced(x) && checkLive(verb, x, tape) ? x : undefined));
    const plain = args.map((arg, i) => {
      const input = inputs[i];
      if (!input) return isArray(arg) && !tape.arena ? tape.snapshots.keep(arg) : arg;
      return input.borrowed && !tape.arena ? tape.snapshots.keep(input.primal) : plainValue(input);
    });
    let answer: CustomVjp;
    // A traced array that the rule has captured would get no gradient, so it must not be usable there.
    tape.recording = false;
    try {
      answer = rule(...(plain as Args));
    } finally {
      tape.recording = true;
    }
    const value = asOperand(verb, answer?.value);
    if (value === undefined || isTraced(value) || typeof answer.pullback !== "function") {
      return fail(
        "autodiff",
        verb,
        "the rule must return { value, pullback }, with a plain array or number as the value",
      );
    }
    const pullback = (dy: Operand) => {
      const tangents = answer.pullback(copyOf(dy));
      if (!Array.isArray(tangents))
        fail("autodiff", verb, "the pullback must return a list, with a tangent for each argument");
      return inputs.map((input, i) => {
        if (!input) return undefined;
        if (tangents[i] === undefined)
          fail("autodiff", verb, `the pullback gave no tangent for argument ${i}`);
        return isMarker(tangents[i]) ? zeros(input.shape) : copyOf(checkCotangent(verb, input, tangents[i]));
      });
    };
    const operation = new Operation(verb, inputs, pullback, plain as never, f as never);
    const dtype = typeof value === "number" ? dtypeOf(args.find(isTraced) as TracedArray) : value.dtype;
    return new TracedArray(tape, copyOf(value), dtype, false, undefined, operation) as unknown as Result;
  };
}
