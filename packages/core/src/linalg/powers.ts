// Powers of a matrix, and their sum in the exponential.

import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type Call,
  elementsOf,
  fail,
  floating,
  type HostArray,
  innermost,
  makeDiagonal,
  makeSquare,
  type Primitive,
  promote,
  type SameShape,
  sizeOf,
  strict,
  summable,
  untraced,
} from "../protocol";
import { resultFor } from "../standard/elements";
import { astype } from "../verbs/convert";
import { broadcastTo } from "../verbs/layout";
import { matmul } from "../verbs/matmul";
import { constantOf, tabulate } from "./constant";
import { multiply } from "./dense/elimination";
import { exponential, exponentialAlong } from "./dense/expm";
import { expmAlongDerivative, expmDerivative } from "./derivatives/functions";
import { batchAlike } from "./derivatives/helpers";
import { scaleElements } from "./derivatives/weights";
import { diagonalOf, factorEach, finiteDiagonal, vectorOf } from "./factorisation";
import { checkSquare, fullElements } from "./forms";
import { forEachItem } from "./items";
import { inv } from "./solve";

/**
 * A square matrix, or each in a stack, multiplied by itself `n` times, by repeated squaring. A negative `n` inverts it
 * first, and 0 gives the identity. It keeps what structure `matmul` and `inv` keep.
 * @example
 * toArray(matrixPower(dense([[1, 1], [1, 0]]), 10)); // => [[89, 55], [55, 34]]
 */
export const matrixPower = /* @__PURE__ */ strict(
  "matrixPower(a, n)",
  <X extends AnyArray>(given: X, n: number): SameShape<X> => {
    const verb = "matrixPower";
    const a = operand(verb, given);
    const order = checkSquare(verb, a);
    const dtype = summable(a.dtype);
    if (!Number.isSafeInteger(n)) fail("dtype", verb, `the exponent is ${String(n)}; use a whole number`);
    if (n === 0) {
      const identity = untraced(() =>
        broadcastTo(makeDiagonal(vectorOf(verb, dtype, order, () => 1)), a.shape),
      );
      const value = innermost(a) as AnyArray;
      if (value.kind === "static") return value.family?.project?.(value, dtype)(identity) as SameShape<X>;
      return (a.device?.upload(identity) ??
        (a.kind === "dense" ? elementsOf(verb, identity) : identity)) as SameShape<X>;
    }
    let square: AnyArray = n < 0 ? inv(a) : a;
    let power: AnyArray | undefined;
    for (let rest = Math.abs(n); rest > 0; rest = Math.floor(rest / 2)) {
      if (rest % 2) power = power ? matmul(power, square) : square;
      if (rest > 1) square = matmul(square, square);
    }
    return (power === a ? astype(a, dtype) : power) as SameShape<X>;
  },
);

/**
 * The exponential of a square matrix, or of each in a stack. It costs six products, and one more each time that the matrix
 * doubles in size past 0.75. It keeps the kinds diagonal, upper, lower and symmetric.
 * @example
 * toArray(expm(dense([[0, 2], [0, 0]]))); // => [[1, 2], [0, 1]]
 */
export const expm = /* @__PURE__ */ strict(
  "expm(a)",
  <X extends AnyArray>(a: X): SameShape<X> => apply(EXPM, [operand("expm", a)], []),
);

const expmAlong = (a: AnyArray, direction: AnyArray): AnyArray => apply(EXPM_ALONG, [a, direction], []);

const EXPM: Primitive<[AnyArray], []> = {
  name: "expm",
  run: expm,
  infer([a]) {
    checkSquare("expm", a);
    return { shape: a.shape, dtype: floating(a.dtype) };
  },
  host([a], _, call) {
    const values = finiteDiagonal(call.verb, a);
    if (values) return diagonalOf(call, (i) => Math.exp(values[i]));
    const value = constantOf(a);
    if (value) {
      const added = Math.expm1(value * a.shape[0]) / a.shape[0];
      return tabulate(call, (i, j) => +(i === j) + added)[0];
    }
    const [result] = factorEach(a, call, 8, (scratch, [matrix, out], n) =>
      exponential(scratch, (to, x, y) => multiply(scratch, to, x, y, n, n, n), out, matrix, n),
    );
    return a.kind === "upper" || a.kind === "lower" || a.kind === "symmetric"
      ? makeSquare(a.kind, result)
      : result;
  },
  derivative: /* @__PURE__ */ expmDerivative(expmAlong),
  batch: "stacked",
};

const EXPM_ALONG: Primitive<[AnyArray, AnyArray], []> = {
  name: "expmAlong",
  run: expmAlong,
  infer: ([a, direction]) => ({ shape: a.shape, dtype: floating(promote(a.dtype, direction.dtype)) }),
  host: expmAlongStandard,
  derivative: /* @__PURE__ */ expmAlongDerivative(expmAlong),
  batch: batchAlike,
};

/** The slope of the exponential's chord between two numbers. */
function chordSlope(x: number, y: number): number {
  const gap = -Math.abs(x - y);
  return Math.exp(Math.max(x, y)) * (gap === 0 ? 1 : Math.expm1(gap) / gap);
}

function expmAlongStandard(operands: [AnyArray, AnyArray], _: [], call: Call): HostArray {
  const { verb, shape } = call;
  const values = finiteDiagonal(verb, operands[0]);
  if (values)
    return scaleElements(operands[1], call, (row, column) => chordSlope(values[row], values[column]));
  const n = shape[shape.length - 1];
  const inputs = operands.map((x) => fullElements(verb, x));
  const result = resultFor(call);
  forEachItem(
    verb,
    sizeOf(shape, 0, shape.length - 2),
    32 * n ** 3,
    2,
    [...inputs, result.data],
    (scratch, [a, e, out]) => exponentialAlong(scratch, out, a, e, n),
  );
  return result;
}
