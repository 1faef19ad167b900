// The one rule of the traced family: run the verb on plain values, and note how on the tape.
import {
  type AnyArray,
  type Call,
  checkReadable,
  type Family,
  isFloat,
  type Operand,
  type Verb,
  type VerbArgs,
} from "@structured-arrays/core/protocol";
import { pullbacks } from "./pullbacks/table";
import type { Pullback } from "./pullbacks/types";
import { supportOf } from "./support";
import type { Tape } from "./tape";
import { checkLive, isTraced, Operation, TracedArray } from "./traced";

type Inputs = (TracedArray | undefined)[];

/** Verbs whose pullback reads the operand beside a traced one, and verbs whose pullback reads them all. */
const READS_OTHER = /^(mul|matmul|dot|kron)$/;
const READS_ALL = /^(div|pow|maximum|minimum|abs|log|\w+Pullback|where|max|min|prod|norm|det|solve)$/;

/** Replaces the operands that the backward pass will read, and that the caller could overwrite, by snapshots. */
function protect(tape: Tape, { verb, inputs, args }: Operation): void {
  const readsAll = verb === "softmaxCrossEntropy" ? inputs[1] : READS_ALL.test(verb);
  if (!readsAll && !READS_OTHER.test(verb)) return;
  (args as AnyArray[]).forEach((arg, i, all) => {
    const mayChange = !inputs[i] || (inputs[i].borrowed && !tape.arena);
    if (arg?.shape && mayChange && (readsAll || inputs[1 - i])) all[i] = tape.snapshots.keep(arg) as AnyArray;
  });
}

/** The forward pass of a verb that works on arrays, in the tape's memory. */
function runOnArrays(tape: Tape, operation: Operation): Operand {
  const { inputs, args, run } = operation;
  const compute = () => {
    protect(tape, operation);
    return run(...args);
  };
  if (operation.verb !== "softmaxCrossEntropy" || !inputs[0]) return tape.within(compute);
  args[3] = (gradient) => {
    operation.gradient = gradient;
  };
  // The gradient of logits that are a parameter is a final result, so it is made where it can stay.
  return inputs[0].operation ? tape.within(compute) : compute();
}

// Scalar code calls this for every operation. It makes no closures, and keeps no literals on the tape: V8 sees
// those survive and then allocates them in its old space, which makes recording three times slower.
function record(traced: VerbArgs[Verb], call: Call): Operand | undefined {
  const { verb, run } = call;
  const operands = (verb === "concat" ? traced[0] : traced) as readonly unknown[];
  const inputs = operands.slice() as Inputs;
  const plain = operands.slice();
  let tape: Tape | undefined;
  let hasSupport = verb === "diagonal";
  let hasArrays = false;
  for (let i = 0; i < operands.length; i++) {
    const x = operands[i];
    if (isTraced(x)) {
      tape = checkLive(verb, x, tape);
      plain[i] = x.primal;
      hasSupport ||= x.support !== undefined;
    } else inputs[i] = undefined;
    hasArrays ||= typeof plain[i] !== "number";
  }
  const args = (verb === "concat" ? [plain, traced[1]] : plain) as VerbArgs[Verb];
  const pullback = pullbacks[verb] as Pullback | "constant" | "unsupported";
  if (!tape || pullback === "unsupported") return undefined;
  const rounds = verb === "astype" && !isFloat(call.dtype) && call.dtype !== inputs[0]?.dtype;
  if (pullback === "constant" || rounds) return run(...args);

  const operation = new Operation(verb, inputs, pullback, args, run);
  operation.value = hasArrays ? runOnArrays(tape, operation) : run(...args);
  const borrowed = (verb === "reshape" || verb === "transpose") && inputs[0]?.borrowed === true;
  const support = hasSupport ? supportOf(verb, operation, inputs) : undefined;
  return new TracedArray(tape, operation.value, call.dtype, borrowed, support, operation);
}

export const tracedFamily: Family = {
  version: 1,
  rules: { any: record },
  standard: (x, verb) => checkReadable(verb, x) as never,
};
