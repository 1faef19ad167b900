import {
  checkDType,
  checkShape,
  type Dense,
  type DType,
  type DTypeOption,
  dtypeIn,
  type Family,
  FamilyArray,
  makeDense,
  newStorage,
  type Shape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import type { Layout } from "../operands";
import type { Eye } from "../types";
import { eyeRules, eyeToStandard } from "./rules";

class EyeArray extends FamilyArray implements Eye {
  override readonly kind = "eye";
  constructor(
    override readonly dtype: DType,
    override readonly shape: Shape,
  ) {
    super();
  }
  get family(): Family {
    return eyeFamily;
  }
  stored(position: number): number | undefined {
    const columns = this.shape[1];
    return position === (position % columns) * (columns + 1) ? 1 : undefined;
  }
  toDense(): Dense {
    const { dtype, shape } = this;
    const data = newStorage("toDense", dtype, sizeOf(shape));
    for (let i = Math.min(...shape) - 1; i >= 0; i--) data[i * (shape[1] + 1)] = 1;
    return makeDense(dtype, shape, data);
  }
}

export function makeEye({ dtype, shape }: Layout): Eye {
  return new EyeArray(dtype, shape);
}

/**
 * A matrix with ones on its main diagonal and structural zeros elsewhere, in constant memory. It is square
 * unless `cols` is given.
 * @example
 * toArray(eye(2, 3)); // => [[1, 0, 0], [0, 1, 0]]
 * toArray(matmul(eye(2), dense([NaN, 1]))); // => [NaN, 1]
 */
export function eye(rows: number, options?: DTypeOption): Eye;
export function eye(rows: number, cols: number | undefined, options?: DTypeOption): Eye;
export function eye(rows: number, second?: number | DTypeOption, third?: DTypeOption): Eye {
  const [cols = rows, options] = typeof second === "object" ? [rows, second] : [second, third];
  return new EyeArray(checkDType("eye", dtypeIn(options) ?? "float64"), checkShape("eye", [rows, cols]));
}

export const eyeFamily: Family = {
  version: 1,
  standard: eyeToStandard,
  rules: /* @__PURE__ */ eyeRules(makeEye),
  rebuild: (x) => (x.kind === "eye" ? eye(x.shape[0], x.shape[1], x) : undefined),
};
