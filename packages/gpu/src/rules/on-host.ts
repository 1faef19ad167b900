// When the host knows every operand, the operands' own families know the answer's structure best.
import {
  type AnyArray,
  type Call,
  cast,
  type Operand,
  type Verb,
  type VerbArgs,
} from "@structured-arrays/core/protocol";
import { deviceDType, type OnDevice } from "../arrays/base";
import { hasStructuralZeros, hostTwin } from "../arrays/forms";
import { constantOf, Hot, Lazy } from "../arrays/known";
import { upload } from "../arrays/transfer";
import { filled } from "../kernels/elementwise";
import { OPERATIONS } from "../kernels/operations";
import type { Runtime } from "../runtime/runtime";
import { keepsZeros } from "./elementwise";

const NEVER_LAZY = [
  "softmax",
  "logSoftmax",
  "softmaxCrossEntropy",
  "cumsum",
  "accumulate",
  "sgdStep",
  "adamStep",
];

/** Whether the result has structure too. A dense one is better made on the device than sent there. */
function staysSmall(verb: Verb, operands: readonly Operand[]): boolean {
  if (NEVER_LAZY.includes(verb)) return false;
  if (operands.every((x) => constantOf(x) !== undefined)) return true;
  if (verb === "add" || verb === "sub") return operands.every(hasStructuralZeros);
  if (verb === "mul" || !(verb in OPERATIONS || verb === "where")) return true;
  const [x, scalar] = operands;
  return (
    hasStructuralZeros(x) &&
    (scalar === undefined || constantOf(scalar) !== undefined) &&
    keepsZeros(verb, scalar)
  );
}

/** The verb's result, worked out on the host and uploaded; `undefined` if it takes the device. */
export function runOnHost(
  gpu: Runtime,
  operands: readonly Operand[],
  args: VerbArgs[Verb],
  call: Call,
): OnDevice | undefined {
  const isKnown = (x: Operand) => !(x as AnyArray).device || x instanceof Lazy || x instanceof Hot;
  if (!operands.every(isKnown) || !staysSmall(call.verb, operands)) return undefined;
  const twins = args.map((arg) => (Array.isArray(arg) ? arg.map(hostTwin) : hostTwin(arg)));
  const result = call.run(...(twins as VerbArgs[Verb])) as Operand | undefined;
  if (result === undefined) return undefined;
  if (typeof result === "number") {
    const dtype = deviceDType(call.dtype);
    if (dtype === "int32" && cast(result, dtype) !== result)
      gpu.refuse("limit", `${result} does not fit int32`);
    return filled(gpu, result, [], dtype);
  }
  const [x] = operands;
  const isView = (call.verb === "transpose" || call.verb === "reshape") && x instanceof Hot;
  return isView && (result as Hot).indices === x.indices ? x.viewedAs(result as Hot) : upload(gpu, result);
}
