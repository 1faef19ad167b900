import {
  type AnyArray,
  cast,
  checkIndex,
  type Dense,
  type DType,
  type Family,
  FamilyArray,
  type Index,
  type OneElementFields,
  type Operand,
  oneElementToSparse,
  type Shape,
  sparseToDense,
} from "@structured-arrays/core/protocol";
import type { Layout } from "../operands";
import type { OneElement } from "../types";
import { oneElementFamily } from "./rules";

export class OneElementArray extends FamilyArray implements OneElement {
  override readonly kind = "oneElement";
  constructor(
    override readonly dtype: DType,
    override readonly shape: Shape,
    readonly value: number,
    readonly index: Index,
  ) {
    super();
  }
  get family(): Family {
    return oneElementFamily;
  }
  stored(position: number): number | undefined {
    return position === positionOf(this) ? this.value : undefined;
  }
  toDense(): Dense {
    return sparseToDense("toDense", oneElementToSparse(this, "toDense"));
  }
}

export function makeOneElement(value: number, index: Index, { dtype, shape }: Layout): OneElement {
  return new OneElementArray(dtype, shape, cast(value, dtype), index);
}

/** The row-major position of the element. */
export function positionOf(x: Pick<OneElement, "index" | "shape">): number {
  return checkIndex("oneElement", x.index, x.shape);
}

export function isOneElement(x: Operand): x is OneElementFields {
  return (x as AnyArray).kind === "oneElement";
}
