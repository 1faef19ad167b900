import {
  cast,
  checkDType,
  checkShape,
  checkValue,
  type Dense,
  type DType,
  type DTypeOption,
  type Family,
  FamilyArray,
  type FillFields,
  fillToStandard,
  type Shape,
} from "@structured-arrays/core/protocol";
import type { Layout } from "../operands";
import { isFill, repeated } from "../scalars";
import type { Fill } from "../types";
import { constantRules } from "./rules";

export class FillArray<K extends Fill["kind"]> extends FamilyArray implements Fill<K> {
  constructor(
    override readonly kind: K,
    override readonly dtype: DType,
    override readonly shape: Shape,
    readonly value: number,
  ) {
    super();
  }
  get family(): Family {
    return constantFamily;
  }
  stored(): number | undefined {
    return this.kind === "zeros" ? undefined : this.value;
  }
  toDense(): Dense {
    return repeated(this.value, this.dtype, this.shape, "toDense");
  }
}

export function makeFill(value: number, { dtype, shape }: Layout, kind: Fill["kind"] = "fill"): Fill {
  return new FillArray(kind, dtype, shape, cast(value, dtype));
}

export function makeZeros(layout: Layout): Fill {
  return makeFill(0, layout, "zeros");
}

/** The same kind and value in another shape or dtype. */
export function refill(x: FillFields, layout: Layout): Fill {
  return makeFill(x.value, layout, x.kind);
}

/** A value computed from `sources`. It stays `zeros` or `ones` if they all are and the value is theirs. */
export function derivedFill(value: number, sources: readonly FillFields[], layout: Layout): Fill {
  const [first] = sources;
  const unchanged =
    first.kind !== "fill" && value === first.value && sources.every((x) => x.kind === first.kind);
  return unchanged ? refill(first, layout) : makeFill(value, layout);
}

export function checkedFill<K extends Fill["kind"]>(
  kind: K,
  value: number | boolean,
  shape: Shape,
  options?: DTypeOption,
): Fill<K> {
  const dtype = checkDType(kind, options?.dtype ?? (typeof value === "boolean" ? "bool" : "float64"));
  return new FillArray(kind, dtype, checkShape(kind, shape), checkValue(kind, value, dtype));
}

/** The family of `fill`, `zeros` and `ones`. */
export const constantFamily: Family = {
  version: 1,
  standard: fillToStandard,
  rules: /* @__PURE__ */ constantRules({ makeFill, makeZeros, refill, derivedFill }),
  rebuild: (x) =>
    isFill(x)
      ? checkedFill(x.kind, x.kind === "fill" ? x.value : +(x.kind === "ones"), x.shape, x)
      : undefined,
};
