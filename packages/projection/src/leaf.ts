import {
  type AnyArray,
  asOperand,
  checkReadable,
  fail,
  floating,
  type HostArray,
  makeDense,
  makeOffset,
  type Operand,
  storedAt,
} from "@structured-arrays/core/protocol";
import { checkTangentShape, conform } from "./conform";
import { conformOnDevice } from "./device";
import { isLazy, withoutOrigin } from "./pattern";
import { constraintOf } from "./structures";

/** A number as a 0-d array. */
export function asArray(x: Operand): AnyArray {
  return typeof x === "number" ? makeDense("float64", [], Float64Array.of(x)) : x;
}

/** The projector of one number or array that can vary. */
export function projectorOf(verb: string, primal: Operand): (tangent: unknown) => Operand {
  const array = asArray(primal);
  if (array.tracer) checkReadable(verb, array);
  const { shape, origin, device } = array;
  const isNumber = typeof primal === "number";
  const followsDevice = isNumber || isLazy(array);
  const constrain = constraintOf(verb, array, device ? "float32" : floating(array.dtype));
  return (given) => {
    const tangent = asArray(
      asOperand(verb, given) ?? fail("dtype", verb, "the tangent must be an array or a number"),
    );
    if (tangent.tracer) checkReadable(verb, tangent);
    checkTangentShape(verb, tangent.shape, shape);
    if (device) return constrain(conformOnDevice(device.upload(tangent), shape));
    if (tangent.device) {
      if (!followsDevice) fail("device", verb, "the tangent is on a GPU and its primal is not");
      return conformOnDevice(tangent, shape);
    }
    const bare = withoutOrigin(tangent);
    if (isNumber) return storedAt(bare, 0) ?? 0;
    const result = constrain(conform(verb, bare, shape, bare.dtype));
    if (!origin) return result;
    const passes = result === bare && String(tangent.origin) === String(origin);
    return passes ? tangent : makeOffset(result as HostArray, origin);
  };
}
