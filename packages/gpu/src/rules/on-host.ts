// When the host knows every operand, the operands' own families know the answer's structure best.
import { type AnyArray, type Call, cast, type Operand } from "@structured-arrays/core/protocol";
import { signsOf } from "@structured-arrays/core/scalar";
import { deviceDType, type OnDevice } from "../arrays/base";
import { hasStructuralZeros, hostTwin } from "../arrays/forms";
import { constantOf, Hot, Lazy } from "../arrays/known";
import { upload } from "../arrays/transfer";
import { filled } from "../kernels/elementwise";
import type { Runtime } from "../runtime/runtime";
import { keepsZeros } from "./elementwise";

/** Whether the result has structure too. A dense one is better made on the device than sent there. */
function staysSmall({ primitive, layouts }: Call, operands: readonly Operand[]): boolean {
  if (layouts || primitive.writes) return false;
  const op = primitive.scalar;
  const arrays = operands.filter((x) => constantOf(x) === undefined);
  if (!op || arrays.length === 0 || op.absorbs?.some((index) => hasStructuralZeros(operands[index])))
    return true;
  if (signsOf(op)) return operands.every(hasStructuralZeros);
  return arrays.length === 1 && hasStructuralZeros(arrays[0]) && keepsZeros(op, operands, arrays[0]);
}

/** The verb's result, worked out on the host and uploaded; `undefined` if it takes the device. */
export function runOnHost(
  gpu: Runtime,
  operands: readonly Operand[],
  args: readonly unknown[],
  call: Call,
): OnDevice | undefined {
  const isKnown = (x: Operand) => !(x as AnyArray).device || x instanceof Lazy || x instanceof Hot;
  if (!operands.every(isKnown) || !staysSmall(call, operands)) return undefined;
  const twins = args.map((arg) => (Array.isArray(arg) ? arg.map(hostTwin) : hostTwin(arg)));
  const result = call.run(...twins) as Operand | undefined;
  if (result === undefined) return undefined;
  if (typeof result === "number") {
    const dtype = deviceDType(call.dtype);
    if (dtype === "int32" && cast(result, dtype) !== result)
      gpu.refuse("dtype", `the result ${result} does not fit int32; convert to float32 first`);
    return filled(gpu, result, [], dtype);
  }
  const [x] = operands;
  const isView = call.primitive.view && x instanceof Hot;
  return isView && (result as Hot).indices === x.indices ? x.viewedAs(result as Hot) : upload(gpu, result);
}
