import {
  type AnyArray,
  checkIndex,
  type OneElementFields,
  type Operand,
} from "@structured-arrays/core/protocol";
import type { OneElement } from "../types";

/** The row-major position of the element. */
export function positionOf(x: Pick<OneElement, "index" | "shape">): number {
  return checkIndex("oneElement", x.index, x.shape);
}

export function isOneElement(x: Operand): x is OneElementFields {
  return (x as AnyArray).kind === "oneElement";
}
