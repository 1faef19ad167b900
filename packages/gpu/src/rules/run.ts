import type { AnyArray, Call, Operand, Verb, VerbArgs } from "@structured-arrays/core/protocol";
import type { OnDevice } from "../arrays/base";
import { storedOf } from "../arrays/forms";
import { constantOf, isLazyKind } from "../arrays/known";
import { checkResident } from "../arrays/transfer";
import { assign } from "../kernels/move";
import type { Lease } from "../runtime/memory";
import type { Runtime } from "../runtime/runtime";
import { runOnHost } from "./on-host";
import type { DeviceRule } from "./rule";
import { RULES } from "./table";
import { checkWritable } from "./update";

function operandsOf(verb: Verb, args: VerbArgs[Verb]): readonly Operand[] {
  if (verb === "concat") return args[0] as AnyArray[];
  if (verb === "take" || verb === "scatterAdd") return [args[0] as AnyArray];
  const takesNumbers = verb === "where" || RULES[verb as "add"] === RULES.add;
  return args.filter((arg) => takesNumbers || (arg as AnyArray | undefined)?.kind) as Operand[];
}

function checkOperand(gpu: Runtime, x: Operand): void {
  if (typeof x === "number") return;
  if (x.device) checkResident(gpu, x);
  else if (x.origin || !(isLazyKind(x) || x.kind === "oneHot" || constantOf(x) !== undefined)) {
    gpu.refuse("device", `a ${x.kind} operand is on the host; use device.upload(x) first`);
  }
}

/** Gives `out` the result's values. It is a copy, so that `out` keeps its own if the work fails. */
function deliver(gpu: Runtime, result: OnDevice, out: AnyArray): OnDevice {
  const destination = checkWritable(gpu, out);
  const values = storedOf(gpu, result, destination.dtype);
  if (values.buffer !== destination.buffer) assign(destination, values);
  return destination;
}

/** The loss hands its gradient to a callback, and that second result must outlive the call too. */
function keepingGradient(args: VerbArgs["softmaxCrossEntropy"], keep: Set<Lease | undefined>): typeof args {
  const [logits, target, settings, onGradient] = args;
  if (!onGradient) return args;
  return [
    logits,
    target,
    settings,
    (gradient) => {
      keep.add((gradient as OnDevice).buffer);
      onGradient(gradient);
    },
  ];
}

/** Runs one verb, and frees all that it made but its results. `undefined` means that there is no rule. */
export function runVerb(gpu: Runtime, given: VerbArgs[Verb], call: Call): OnDevice | undefined {
  const { verb, out } = call;
  const rule = (RULES as Partial<Record<Verb, unknown>>)[verb] as DeviceRule<Verb> | undefined;
  if (!rule) return undefined;
  return gpu.produce(verb, (keep) => {
    const operands = operandsOf(verb, given);
    for (const x of out ? [...operands, out] : operands) checkOperand(gpu, x);
    const args =
      verb === "softmaxCrossEntropy" ? keepingGradient(given as VerbArgs[typeof verb], keep) : given;
    const result = runOnHost(gpu, operands, args, call) ?? rule(gpu, args, call);
    return out ? deliver(gpu, result, out) : result;
  });
}
