import type { AnyArray, Call, Verb, VerbArgs } from "@structured-arrays/core/protocol";
import type { OnDevice } from "../arrays/base";
import { hostTwin } from "../arrays/forms";
import { type Lazy, lazyLike } from "../arrays/known";
import type { Runtime } from "../runtime/runtime";

/** A verb on a device. Its operands have been checked to be there, or to be able to follow. */
export type DeviceRule<V extends Verb> = (gpu: Runtime, args: VerbArgs[V], call: Call<V>) => OnDevice;

/** What a rule needs to know of its result, for rules that are built from others. */
export type Target = Pick<Call, "shape" | "dtype">;

/** The product, if an operand is `zeros`. */
export function zeroProduct(
  gpu: Runtime,
  operands: readonly unknown[],
  { shape, dtype }: Target,
): Lazy | undefined {
  const zeros = (operands as AnyArray[]).find((x) => x.kind === "zeros");
  return zeros && lazyLike(gpu, hostTwin(zeros), { shape, dtype });
}
