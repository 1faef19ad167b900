import {
  bandLength,
  checkDType,
  checkOptions,
  checkShape,
  type Dense,
  type DType,
  type DTypeOption,
  type Family,
  FamilyArray,
  fail,
  isDType,
  makeDense,
  makeSparse,
  newStorage,
  type Shape,
  type Sparse,
  sizeOf,
  strict,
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

export interface EyeOptions extends DTypeOption {
  /** Which diagonal holds the ones: 0, the default, is the main one, and a positive one lies above it. */
  readonly offset?: number | undefined;
}

export interface EyeConstructor {
  (rows: number, options?: DTypeOption & { readonly offset?: 0 }): Eye;
  (rows: number, cols: number | undefined, options?: DTypeOption & { readonly offset?: 0 }): Eye;
  (rows: number, options: EyeOptions): Eye | Sparse;
  (rows: number, cols: number | undefined, options: EyeOptions): Eye | Sparse;
}

const USAGE = "eye(rows, cols, { dtype, offset })";

/**
 * A matrix with ones on its main diagonal and structural zeros elsewhere, in constant memory. It is square
 * unless `cols` is given. With the ones on another diagonal it is `sparse`.
 * @example
 * toArray(eye(2, 3)); // => [[1, 0, 0], [0, 1, 0]]
 * toArray(eye(2, { offset: 1 })); // => [[0, 1], [0, 0]]
 * toArray(matmul(eye(2), dense([NaN, 1]))); // => [NaN, 1]
 */
export const eye = /* @__PURE__ */ strict(
  USAGE,
  (rows: number, second?: number | EyeOptions, third?: EyeOptions) => {
    const hasOptions = !third && (typeof second === "object" || isDType(second));
    const options = hasOptions ? checkOptions(USAGE, second as EyeOptions) : third;
    const shape = checkShape("eye", [rows, hasOptions || second === undefined ? rows : (second as number)]);
    const dtype = checkDType("eye", options?.dtype ?? "float64");
    const offset = options?.offset ?? 0;
    if (!Number.isInteger(offset)) fail("bounds", "eye", `offset is ${String(offset)}; use an integer`);
    if (offset === 0) return new EyeArray(dtype, shape);
    const positions = newStorage("eye", "float64", bandLength(shape, offset));
    const first = offset > 0 ? offset : -offset * shape[1];
    for (let i = 0; i < positions.length; i++) positions[i] = first + i * (shape[1] + 1);
    return makeSparse(dtype, shape, positions, newStorage("eye", dtype, positions.length).fill(1));
  },
) as EyeConstructor;

export const eyeFamily: Family = {
  version: 1,
  standard: eyeToStandard,
  rules: /* @__PURE__ */ eyeRules(makeEye),
  rebuild: (x) => (x.kind === "eye" ? eye(x.shape[0], x.shape[1], x) : undefined),
};
