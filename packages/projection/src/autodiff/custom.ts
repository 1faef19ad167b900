import {
  asOperand,
  checkRunning,
  dtypeOf,
  fail,
  isArray,
  isMarker,
  isTraced,
  mapLeaves,
  type Operand,
  tracerOf,
  unchanged,
} from "@structured-arrays/core/protocol";
import { defineScalar, elementwise } from "@structured-arrays/core/scalar";
import { zeros } from "@structured-arrays/fill";
import type { NoTangent, ZeroTangent } from "../tangents";
import type { BackwardPass } from "./backward";
import { checkCotangent } from "./grad";
import { copyOf } from "./operands";
import { isOnTape } from "./reverse";
import { Tape } from "./tape";
import { TapeArray } from "./traced";
import type { Value } from "./types";

/** The value of a traced array, in memory that the tape will not reuse. */
function plainValue({ borrowed, inner }: TapeArray): Operand {
  return borrowed || isTraced(inner) ? inner : copyOf(inner);
}

/** A copy with no derivative. Every mode of differentiation passes it down, and other tracers see a use. */
const flatCopy = /* @__PURE__ */ elementwise(
  /* @__PURE__ */ defineScalar({
    name: "stopGradient",
    dtype: unchanged,
    value: (x) => x,
    expr: (x) => x,
    slopes: "flat",
  }),
);

function stopped(x: unknown): unknown {
  if (!isTraced(x)) return x;
  return checkRunning("stopGradient", x.tracer) instanceof Tape
    ? stopped(plainValue(x as TapeArray))
    : flatCopy(x);
}

/**
 * The plain value of a traced array, or of each one in a tree. It counts as a constant, can be read, and
 * outlives the call. A parameter comes back as it is, a scalar as a number, and anything else as a copy.
 * @example
 * grad((x) => mul(x, stopGradient(x)))(3); // => 3
 */
export function stopGradient<T>(x: T): Value<T> {
  return mapLeaves("stopGradient", x, stopped) as Value<T>;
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
    const tape = tracerOf(verb, args.filter(isTraced));
    if (!tape) {
      const result = f(...args);
      // It came through a tree or a closure, and so has the gradient of `f` and not the rule's.
      return isTraced(result)
        ? fail("autodiff", verb, "pass each traced array as an argument of its own")
        : result;
    }
    if (!(tape instanceof Tape))
      return fail("autodiff", verb, `has a rule for reverse mode alone, not for ${tape.verb}`);
    const inputs = args.map((x) => (isOnTape(x, tape) ? x : undefined));
    const plain = args.map((arg, i) => {
      const input = inputs[i];
      if (!input) return isArray(arg) && !isTraced(arg) ? tape.snapshots.keep(arg) : arg;
      return input.borrowed && tape.lasts && !isTraced(input.inner)
        ? tape.snapshots.keep(input.inner)
        : plainValue(input);
    });
    let answer: CustomVjp;
    // A traced array that the rule has captured would get no gradient, so it must not be usable there.
    tape.isRunning = false;
    try {
      answer = rule(...(plain as Args));
    } finally {
      tape.isRunning = true;
    }
    const value = asOperand(verb, answer?.value);
    if (value === undefined || isOnTape(value, tape) || typeof answer.pullback !== "function") {
      return fail(
        "autodiff",
        verb,
        "the rule must return { value, pullback }, with a plain array or number as the value",
      );
    }
    const pull = (pass: BackwardPass, result: TapeArray) => {
      const dy = pass.takeTotal(result);
      if (dy === undefined) return;
      const tangents = answer.pullback(copyOf(dy));
      if (!Array.isArray(tangents))
        fail("autodiff", verb, "the pullback must return a list, with a tangent for each argument");
      inputs.forEach((input, i) => {
        if (!input) return;
        if (tangents[i] === undefined)
          fail("autodiff", verb, `the pullback gave no tangent for argument ${i}`);
        pass.add(
          input,
          isMarker(tangents[i]) ? zeros(input.shape) : copyOf(checkCotangent(verb, input, tangents[i])),
          false,
        );
      });
    };
    const dtype = dtypeOf(typeof value === "number" ? (args.find(isTraced) as Operand) : value);
    return new TapeArray(tape, copyOf(value), dtype, false, undefined, { pull }) as unknown as Result;
  };
}
