import {
  type AnyArray,
  type Call,
  checkStorable,
  type Dense,
  type FillFields,
  type Operand,
  type Shape,
  sameShape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { evaluate, hasAbsorbing, isFill, isScalar, repeated, runOn } from "../scalars";
import type { FillMakers } from "../types";

/** The shape in which a fill still broadcasts `others` to `shape`: 1 on each axis that they span. */
function leastShape(shape: Shape, others: readonly AnyArray[]): Shape {
  if (others.some((x) => sameShape(x.shape, shape))) return [];
  return shape.map((length, axis) =>
    others.some((x) => x.shape.at(axis - shape.length) === length) ? 1 : length,
  );
}

export function elementwiseRules({ makeZeros, derivedFill }: FillMakers) {
  /** Fills and scalars give a fill. Beside any other array a fill acts as a scalar, so that array keeps its pattern. */
  function elementwise(operands: readonly Operand[], call: Call): Operand | undefined {
    const fills = operands.filter(isFill);
    const hasZeros = fills.some((x) => x.kind === "zeros");
    if (hasAbsorbing(operands, call, (x) => x.kind === "zeros")) return makeZeros(call);
    const others = operands.filter((x) => !isFill(x) && !isScalar(x)) as AnyArray[];
    if (others.length === 0) {
      const value = evaluate(operands, (x) => (x as FillFields).value, call);
      (call.out as Dense | undefined)?.data.fill(value);
      return call.out ?? derivedFill(value, fills, call);
    }
    const least = leastShape(call.shape, others);
    if (sizeOf(call.shape) === 0 || (hasZeros && least.length > 0)) return undefined;
    if (others.every((x) => x.kind === "dense")) checkStorable(call.verb, sizeOf(call.shape));
    const shrunk = operands.map((x) => (isFill(x) ? repeated(x.value, x.dtype, least, call.verb) : x));
    return runOn([...shrunk, call.out], call);
  }

  return { elementwise };
}
