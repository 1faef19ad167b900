import { cast, type DType, type Storage } from "../../protocol/dtype";
import type { Dense } from "../../protocol/kinds";
import type { Shape } from "../../protocol/shape";
import { type Evaluator, evaluator, valueIn } from "../../scalar/evaluate";
import type { Expr, ScalarOp } from "../../scalar/expression";
import { sourcePosition } from "../broadcast";

/** An array that broadcasts to the result's shape, or one number for all elements. */
export type Input = Pick<Dense, "dtype" | "shape" | "data"> | number;

function elementOf(x: Input, position: number, shape: Shape, size: number, dtype: DType): number {
  if (typeof x === "number") return x;
  const { length } = x.data;
  const value =
    x.data[length === size ? position : length === 1 ? 0 : sourcePosition(position, shape, x.shape)];
  return x.dtype === dtype ? value : cast(value, dtype);
}

/** One function of one or two operands, which is what most tiny calls are. */
export function plainScalar(
  op: ScalarOp,
  dtype: DType,
  out: Storage,
  shape: Shape,
  [a, b = 0]: readonly Input[],
): void {
  const f = valueIn(op, dtype);
  const size = out.length;
  if (op.arity === 1) for (let i = 0; i < size; i++) out[i] = f(elementOf(a, i, shape, size, dtype));
  else
    for (let i = 0; i < size; i++)
      out[i] = f(elementOf(a, i, shape, size, dtype), elementOf(b, i, shape, size, dtype));
}

const evaluators = /* @__PURE__ */ new WeakMap<readonly Expr[], Partial<Record<DType, Evaluator>>>();

/** Fills the positions from `start` up to `end` of each output with its formula's values. */
export function plainFormulas(
  formulas: readonly Expr[],
  dtype: DType,
  outs: readonly Storage[],
  shape: Shape,
  inputs: readonly Input[],
  start = 0,
  end = outs[0].length,
): void {
  const known = evaluators.get(formulas) ?? {};
  evaluators.set(formulas, known);
  known[dtype] ??= evaluator(formulas, dtype);
  const evaluate = known[dtype];
  const values = inputs.map(() => NaN);
  for (let i = start; i < end; i++) {
    for (let k = 0; k < inputs.length; k++) values[k] = elementOf(inputs[k], i, shape, outs[0].length, dtype);
    const results = evaluate(values);
    for (let k = 0; k < outs.length; k++) outs[k][i] = results[k];
  }
}
