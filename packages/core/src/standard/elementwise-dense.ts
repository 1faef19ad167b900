import { applyScalar, type Input } from "../kernels/elementwise";
import {
  type Call,
  cast,
  checkStorable,
  commonDType,
  type Dense,
  type DType,
  makeDense,
  type Operand,
  type Operands,
  sizeOf,
} from "../protocol";
import type { ScalarOp } from "../scalar/expression";
import { elementsIn, resultFor } from "./elements";

/** The dtype that an elementwise call computes in: its result's, except in a comparison. */
export function workingDType(operands: Operands, { dtype }: Call): DType {
  return dtype === "bool" ? commonDType(operands) : dtype;
}

function inputOf(verb: string, x: Operand, dtype: DType): Input {
  if (typeof x === "number") return cast(x, dtype);
  return x.kind === "dense" ? (x as Dense) : makeDense(x.dtype, x.shape, elementsIn(verb, x, x.dtype));
}

/** An elementwise result over every element. */
export function elementwiseDense(operands: Operands, call: Call): Dense {
  const { verb, shape } = call;
  checkStorable(verb, sizeOf(shape));
  const dtype = workingDType(operands, call);
  const inputs = operands.map((x) => inputOf(verb, x, dtype));
  const result = resultFor(call);
  applyScalar(call.primitive.scalar as ScalarOp, dtype, result, inputs);
  return result;
}
