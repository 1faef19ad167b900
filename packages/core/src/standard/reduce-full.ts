import type { reduceAll, reduceAxis } from "../kernels";
import { type Call, foldOf, type Operand, type ReduceVerb, type StandardArray } from "../protocol";
import { elementsIn, resultFor } from "./elements";
import { aroundAxis } from "./positions";

/** Reduces every element of `x`, with these kernels for all of them and for an axis. */
export function reduceFull(
  x: StandardArray,
  axis: number | undefined,
  call: Call<ReduceVerb>,
  ofAll: typeof reduceAll,
  ofAxis: typeof reduceAxis,
): Operand {
  const { verb } = call;
  const fold = foldOf(call);
  const findsIndex = fold.gives === "position";
  const whole = call.shape.length === 0;
  if (x.kind === "transposed" && !(whole && findsIndex)) {
    return call.run(x.parent, whole ? undefined : 1 - (axis as number));
  }
  if (whole) return ofAll(fold, elementsIn(verb, x, x.dtype));
  const values = elementsIn(verb, x, findsIndex ? x.dtype : call.dtype);
  const result = resultFor(call);
  const around = aroundAxis(x.shape, axis as number);
  ofAxis(fold, result.data, values, around[0], around[1], around[2]);
  return result;
}
