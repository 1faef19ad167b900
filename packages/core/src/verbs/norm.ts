import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { norm as normKernel } from "../kernels";
import { LARGEST_SIZE, SIZES } from "../kernels/tally";
import {
  type AnyArray,
  type Dense,
  floating,
  type Operand,
  type Primitive,
  type Result,
  type Scalar,
  type Step,
  sizeOf,
  strict,
  toStandard,
} from "../protocol";
import { storedValues } from "../standard/structure";
import { checkChoice } from "./arguments";
import { abs } from "./arithmetic";
import { inOwnPass, isPlainDense, tallied } from "./composite";
import { max, sum } from "./reduce";
import { type Axes, fromSlopes, type ReduceOptions, reduceOver } from "./reduction";
import { inFloats, spreadOf } from "./statistics";

export interface NormOptions extends ReduceOptions {
  /** An axis, a list of them, or by default all. */
  readonly axis?: Axes;
  /** 2, the default, for the root of the sum of squares; 1 for the sum of the sizes; `Infinity` for the largest size. */
  readonly ord?: number | undefined;
}

export interface Norm {
  <X extends Operand>(
    x: X,
    options?: NormOptions & { readonly axis?: undefined; readonly keepDims?: false },
  ): Scalar<X>;
  <X extends AnyArray>(
    x: X,
    options: NormOptions & ({ readonly axis: number | readonly number[] } | { readonly keepDims: true }),
  ): Result<X>;
  <X extends AnyArray>(x: X, options?: NormOptions): Result<X> | Scalar<X>;
}

/**
 * The norm of the elements, as if they were one vector, or of each vector along an axis. It neither overflows nor
 * underflows on the way, and its gradient at 0 is 0.
 * @example
 * norm(dense([3e-200, 4e-200])); // => 5e-200
 * toArray(norm(dense([[3, -4], [1, 0]]), { axis: 1, ord: 1 })); // => [7, 1]
 */
export const norm = /* @__PURE__ */ strict(
  "norm(x, { axis, ord, keepDims })",
  (given: Operand, options?: NormOptions) => {
    const x = operand("norm", given);
    if (!options) return euclidean(x);
    const ord = checkChoice("norm", "ord", options.ord, [2, 1, Infinity]);
    const along = (y: AnyArray, axis: number | undefined): Operand => {
      if (ord === 2)
        return axis === undefined || y.shape.length === 1 ? euclidean(y) : euclideanAlong(y, axis);
      if (isPlainDense(y))
        return tallied("norm", y, axis, ord === 1 ? SIZES : LARGEST_SIZE, floating(y.dtype))[0];
      return (ord === 1 || sizeOf(y.shape) === 0 ? sum : max)(abs(inFloats(y)), axis);
    };
    return reduceOver("norm", x, options.axis, options.keepDims, (y, axis) =>
      inOwnPass(y, "norm", floating(y.dtype), (z) => along(z, axis)),
    );
  },
) as Norm;

function euclidean(x: Operand): Operand {
  return apply(NORM, [operand("norm", x)], []);
}

function euclideanAlong(x: AnyArray, axis: number): Operand {
  return spreadOf(inFloats(x), axis, { isCentred: false, divisor: 1, takesRoot: true });
}

const NORM: Primitive<[AnyArray], []> = {
  name: "norm",
  run: euclidean,
  infer: ([x]) => ({ shape: [], dtype: floating(x.dtype) }),
  host([array]): Operand {
    const x = toStandard("norm", array);
    return x.kind === "diagonal" ? euclidean(x.values) : normKernel((storedValues(x) as Dense).data);
  },
  // The slope at the origin counts as 0.
  derivative: /* @__PURE__ */ fromSlopes<Step<[AnyArray], []>>(
    ({ operands: [x], value }, { add, div, equal }) => div(x, add(value, equal(value, 0))),
  ),
  batch: ({ operands: [x], size }, { reshape }) => euclideanAlong(reshape(x, [size, sizeOf(x.shape, 1)]), 1),
  givesNumber: true,
};
