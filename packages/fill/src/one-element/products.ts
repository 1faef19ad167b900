import {
  type AnyArray,
  type Call,
  type OneElementFields,
  type Operand,
  sameShape,
} from "@structured-arrays/core/protocol";
import { makeZeros } from "../fill/array";
import { isReadable } from "../operands";
import { times } from "../scalars";
import type { OneElementMaker } from "../types";
import { isOneElement, positionOf } from "./position";

/** The one-element operand, then the other. */
function sorted(a: Operand, b: Operand): [OneElementFields, AnyArray] {
  return (isOneElement(a) ? [a, b] : [b, a]) as [OneElementFields, AnyArray];
}

function dot(a: AnyArray, b: AnyArray): number | undefined {
  const [x, other] = sorted(a, b);
  if (!isReadable(other)) return undefined;
  const factor = other.stored(positionOf(x));
  return factor === undefined ? 0 : x.value * factor;
}

export function productRules(makeOneElement: OneElementMaker) {
  /** An elementwise product reads one element of the other operand. */
  function mul(a: Operand, b: Operand, call: Call<"mul">): Operand | undefined {
    const [x, other] = sorted(a, b);
    if (!isReadable(other) || !sameShape(x.shape, other.shape)) return undefined;
    const factor = other.stored(positionOf(x));
    return factor === undefined
      ? makeZeros(call)
      : makeOneElement(times(x.value, factor, call), x.index, call);
  }

  /** Against a matrix with at most one entry in each row and column, the product has at most one element. */
  function matmul(a: AnyArray, b: AnyArray, call: Call<"matmul">): Operand | undefined {
    const [x, other] = sorted(a, b);
    if (!isReadable(other) || x.shape.length > 2 || other.shape.length > 2) return undefined;
    const first = x === a;
    const inner = x.index.at(first ? -1 : 0) as number;
    const kept = x.index.toSpliced(first ? -1 : 0, 1);
    let reached = [inner];
    if (isOneElement(other)) reached = other.index.toSpliced(first ? 0 : -1, 1);
    else if (other.kind !== "eye" && other.kind !== "diagonal") return undefined;
    else if (inner >= other.shape[first ? 1 : 0]) return makeZeros(call);
    const factor = other.stored(
      positionOf({ index: first ? [inner, ...reached] : [...reached, inner], shape: other.shape }),
    );
    if (factor === undefined) return makeZeros(call);
    return makeOneElement(
      times(x.value, factor, call),
      first ? [...kept, ...reached] : [...reached, ...kept],
      call,
    );
  }

  function kron(a: AnyArray, b: AnyArray, call: Call<"kron">): Operand | undefined {
    if (!isOneElement(a) || !isOneElement(b)) return undefined;
    const index = call.shape.map((_, axis) => {
      const fromEnd = axis - call.shape.length;
      return (a.index.at(fromEnd) ?? 0) * (b.shape.at(fromEnd) ?? 1) + (b.index.at(fromEnd) ?? 0);
    });
    return makeOneElement(times(a.value, b.value, call), index, call);
  }

  return { mul, matmul, dot, kron };
}
