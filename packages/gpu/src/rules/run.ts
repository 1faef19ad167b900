import { type AnyArray, type Call, listOf, type Operand } from "@structured-arrays/core/protocol";
import type { OnDevice } from "../arrays/base";
import { storedOf } from "../arrays/forms";
import { constantOf, isLazyKind } from "../arrays/known";
import { checkResident } from "../arrays/transfer";
import { assign } from "../kernels/move";
import type { Runtime } from "../runtime/runtime";
import { runOnHost } from "./on-host";
import { ruleFor } from "./table";
import { checkWritable } from "./update";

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

/** Runs one verb, and frees all that it made but its results. `undefined` means that there is no rule. */
export function runVerb(
  gpu: Runtime,
  args: readonly unknown[],
  call: Call,
): OnDevice | readonly OnDevice[] | undefined {
  const { verb, primitive, out } = call;
  const rule = ruleFor(primitive);
  if (!rule) return undefined;
  let results: readonly OnDevice[] = [];
  const first = gpu.produce(verb, (keep) => {
    // Indices on the host are sent as a kernel needs them.
    const hasHostIndices = primitive.hasIndices && !(call.operands.at(-1) as AnyArray).device;
    const operands = hasHostIndices ? call.operands.slice(0, -1) : call.operands;
    for (const x of out ? [...operands, out] : operands) checkOperand(gpu, x);
    results = listOf(runOnHost(gpu, operands, args, call) ?? rule(gpu, args as never, call as never));
    for (const result of results.slice(1)) keep.add(result.buffer);
    return out ? deliver(gpu, results[0], out) : results[0];
  });
  return call.layouts ? results : first;
}
