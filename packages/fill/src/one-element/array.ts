import {
  cast,
  checkDType,
  checkIndex,
  checkShape,
  checkValue,
  type Dense,
  type DType,
  type DTypeOption,
  type Family,
  FamilyArray,
  type Index,
  oneElementToSparse,
  type Shape,
  sparseToDense,
} from "@structured-arrays/core/protocol";
import type { Layout } from "../operands";
import type { OneElement } from "../types";
import { isOneElement, positionOf } from "./position";
import { oneElementRules } from "./rules";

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

export function checkedOneElement(
  value: number | boolean,
  index: Index,
  shape: Shape,
  options?: DTypeOption,
): OneElement {
  const verb = "oneElement";
  const dtype = checkDType(verb, options?.dtype ?? (typeof value === "boolean" ? "bool" : "float64"));
  const checkedShape = checkShape(verb, shape);
  checkIndex(verb, index, checkedShape);
  return new OneElementArray(dtype, checkedShape, checkValue(verb, value, dtype), [...index]);
}

export const oneElementFamily: Family = {
  version: 1,
  standard: oneElementToSparse,
  rules: /* @__PURE__ */ oneElementRules(makeOneElement),
  rebuild: (x) => (isOneElement(x) ? checkedOneElement(x.value, x.index, x.shape, x) : undefined),
};
