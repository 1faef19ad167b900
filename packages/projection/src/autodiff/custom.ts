import {
  asOperand,
  checkFunction,
  dtypeOf,
  fail,
  floating,
  isArray,
  isBranch,
  isMarker,
  isTraced,
  mapLeaves,
  type Operand,
  type Operands,
  shapeOf,
  strict,
  tracerOf,
  tracing,
} from "@structured-arrays/core/protocol";
import { zeros } from "@structured-arrays/fill";
import type { NoTangent, ZeroTangent } from "../tangents";
import type { BackwardPass } from "./backward";
import { withoutZeros } from "./filled-zeros";
import { checkCotangent } from "./grad";
import { ForwardMode } from "./jvp";
import { type Notes, plainCall } from "./plain-call";
import { isOnTape } from "./reverse";
import { Tape } from "./tape";
import { TapeArray } from "./traced";

/** What a custom rule returns, as `vjp` does. */
export interface CustomVjp<Value = Operand> {
  readonly value: Value;
  /** Lists a tangent for each argument, from a cotangent like the value. Those of untraced arguments are ignored. */
  pullback(cotangent: Value): readonly (Operand | NoTangent | ZeroTangent | undefined)[];
}

type Args = readonly unknown[];

const VERB = "customVjp";

/** The arrays and numbers of a tree. */
function operandsIn(tree: unknown): Operand[] {
  const operands: Operand[] = [];
  mapLeaves(VERB, tree, (leaf) => {
    const x = asOperand(VERB, leaf);
    return x !== undefined && operands.push(x);
  });
  return operands;
}

/** The same tree over other arrays and numbers. */
function withOperands(tree: unknown, operands: Operands): unknown {
  let count = 0;
  return mapLeaves(VERB, tree, (leaf) => (asOperand(VERB, leaf) === undefined ? leaf : operands[count++]));
}

/** The arguments with these in place of the ones that are arrays. */
function withArrays(args: Args, arrays: Operands): Args {
  let count = 0;
  return args.map((arg) => (isArray(arg) ? arrays[count++] : arg));
}

function checkAnswer(answer: CustomVjp<unknown> | undefined, tape: Tape): Operand[] {
  const isTree = isBranch(answer?.value) || asOperand(VERB, answer?.value) !== undefined;
  const values = isTree && typeof answer?.pullback === "function" ? operandsIn(answer.value) : undefined;
  if (values && !values.some((x) => isOnTape(x, tape))) return values;
  return fail(
    "autodiff",
    VERB,
    "the rule must return { value, pullback }, with plain arrays or numbers as the value",
  );
}

/** Runs the rule in place of the function, and notes its pullback on the tape. */
function recordRule(tape: Tape, args: Args, rule: (...args: Args) => CustomVjp<unknown>): unknown {
  const inputs = args.flatMap((arg, index) => (isOnTape(arg, tape) ? { arg, index } : []));
  const notes: Notes<CustomVjp<unknown>> = {};
  let tree: unknown;
  const arrays = args.filter(isArray).map((x) => (isOnTape(x, tape) ? x.inner : x));
  const values = plainCall(
    arrays,
    (plain, own) => {
      // A traced array that the rule has captured would get no gradient, so it must not be usable there.
      const { isRunning } = tape;
      tape.isRunning = false;
      try {
        own.kept = rule(...withArrays(args, plain));
      } finally {
        tape.isRunning = isRunning;
      }
      tree = own.kept?.value;
      return checkAnswer(own.kept, tape);
    },
    notes,
  );

  const pull = (pass: BackwardPass) => {
    const given = outputs.map((output) => pass.takeTotal(output));
    if (given.every((dy) => dy === undefined)) return;
    const dys = given.map(
      (dy, i) =>
        dy ?? (outputs[i].isNumber ? 0 : zeros(shapeOf(values[i]), { dtype: floating(outputs[i].dtype) })),
    );
    const isFilled = outputs.map((output) => pass.hasFilledZeros(output));
    // The values go along so that `jit` keeps the order, and `vmap` knows whether each item has a pullback of its own.
    const terms = plainCall(
      [...values, ...dys],
      (plain, { kept }) => {
        const cotangents = plain.slice(values.length).map((dy, i) => (isFilled[i] ? withoutZeros(dy) : dy));
        const tangents = kept?.pullback(withOperands(kept.value, cotangents));
        if (!Array.isArray(tangents))
          return fail("autodiff", VERB, "the pullback must return a list, with a tangent for each argument");
        return inputs.map(({ arg, index }) => {
          if (tangents[index] === undefined)
            fail("autodiff", VERB, `the pullback gave no tangent for argument ${index}`);
          return isMarker(tangents[index]) ? zeros(arg.shape) : checkCotangent(VERB, arg, tangents[index]);
        });
      },
      notes,
      values.length,
    );
    for (const [i, { arg }] of inputs.entries()) pass.add(arg, terms[i], false);
  };
  const outputs = values.map(
    (x) =>
      new TapeArray(tape, x, dtypeOf(typeof x === "number" ? inputs[0].arg : x), false, undefined, { pull }),
  );
  return withOperands(tree, outputs);
}

/**
 * `f`, with a derivative of your own for reverse mode. When an argument is differentiated, `rule` is called in its
 * place with plain values, which it may read and keep, and answers as `vjp` would. `f` may return a tree. Under `jit`
 * it runs in every call, and under `vmap` for each item. Test it with `checkGradient`.
 * @example
 * import type { Operand } from "@structured-arrays/core/protocol";
 * const reversed = customVjp((x: Operand) => x, (x) => ({ value: x, pullback: (dy) => [neg(dy)] }));
 * grad((x) => mul(reversed(x), 2))(5); // => -2
 */
export const customVjp = /* @__PURE__ */ strict(
  "customVjp(f, rule)",
  <Params extends unknown[], Result>(
    f: (...args: Params) => Result,
    rule: (...args: Params) => CustomVjp<NoInfer<Result> extends Operand ? Operand : NoInfer<Result>>,
  ): ((...args: Params) => Result) => {
    for (const given of [f, rule]) checkFunction(VERB, given);
    const custom = (...args: Args): unknown => {
      const arrays = args.filter(isArray);
      const tracer = tracerOf(VERB, arrays, tracing.takingAll);
      if (tracer instanceof Tape) return recordRule(tracer, args, rule as never);
      if (tracer instanceof ForwardMode)
        fail(
          "autodiff",
          VERB,
          `has a rule for reverse mode alone, and ${tracer.verb} needs one for forward mode`,
        );
      let tree: unknown;
      if (tracer) {
        const values = plainCall(
          arrays,
          (plain) => {
            tree = custom(...withArrays(args, plain));
            return operandsIn(tree);
          },
          {},
        );
        return withOperands(tree, values);
      }
      const result = f(...(args as Params));
      // It came through a tree or a closure, and so has the gradient of `f` and not the rule's.
      const isMissed = tracing.running.length > 0 && operandsIn(result).some(isTraced);
      return isMissed ? fail("autodiff", VERB, "pass each traced array as an argument of its own") : result;
    };
    return custom as never;
  },
);
