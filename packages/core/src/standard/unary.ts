import { unary } from "../kernels";
import { type AnyArray, type Call, type HostArray, toStandard, type UnaryVerb } from "../protocol";
import { elementsIn, resultFor } from "./elements";
import { hasZeros, storedValues, withValues } from "./structure";

export function unaryStandard([array]: [AnyArray], call: Call<UnaryVerb>): HostArray {
  const { verb } = call;
  const x = toStandard(verb, array);
  const keepsZero = verb !== "exp" && verb !== "log" && verb !== "sigmoid";
  if (x.kind !== "dense" && (keepsZero || !hasZeros(x))) {
    return withValues(x, call.run(storedValues(x)) as HostArray);
  }
  const values = elementsIn(verb, x, call.dtype);
  const result = resultFor(call);
  unary(verb, result.data, values);
  return result;
}
