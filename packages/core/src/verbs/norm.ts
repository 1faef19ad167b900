import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { norm as normKernel } from "../kernels";
import {
  type AnyArray,
  type Dense,
  floating,
  type Operand,
  type Primitive,
  type Scalar,
  type Step,
  strict,
  toStandard,
} from "../protocol";
import { storedValues } from "../standard/structure";
import { fromSlopes } from "./reduction";

/**
 * The square root of the sum of squares of all the elements. It neither overflows nor underflows on the way.
 * @example
 * norm(dense([3e-200, 4e-200])); // => 5e-200
 */
export const norm = /* @__PURE__ */ strict(
  "norm(x)",
  <X extends Operand>(x: X): Scalar<X> => apply(NORM, [operand("norm", x)], []),
);

const NORM: Primitive<[AnyArray], []> = {
  name: "norm",
  run: norm,
  infer: ([x]) => ({ shape: [], dtype: floating(x.dtype) }),
  host([array]): Operand {
    const x = toStandard("norm", array);
    return x.kind === "diagonal" ? norm(x.values) : normKernel((storedValues(x) as Dense).data);
  },
  // The slope at the origin counts as 0.
  derivative: /* @__PURE__ */ fromSlopes<Step<[AnyArray], []>>(
    ({ operands: [x], value }, { add, div, equal }) => div(x, add(value, equal(value, 0))),
  ),
  batch: "each",
  givesNumber: true,
};
