import {
  type AnyArray,
  type Call,
  type EyeFields,
  eyeToSparse,
  foldOf,
  makeDiagonal,
  newStorage,
  type Operand,
  type ReduceVerb,
  type Rules,
  type StandardArray,
  sameShape,
  sizeOf,
  sparseFromEntries,
} from "@structured-arrays/core/protocol";
import { makeFill, refill } from "../fill/array";
import { makeOneElement } from "../one-element/array";
import { isOneElement } from "../one-element/position";
import type { Layout, OwnRules } from "../operands";
import { isFill, valueOnPattern } from "../scalars";
import type { EyeMaker } from "../types";
import { productRules } from "./products";

function isSquare({ shape }: Layout): boolean {
  return shape[0] === shape[1];
}

function diagonalOf(value: number, { dtype, shape }: Layout) {
  return makeFill(value, { dtype, shape: [Math.min(...shape)] }, value === 1 ? "ones" : "fill");
}

export function eyeToStandard(x: AnyArray, verb: string): StandardArray {
  return isSquare(x) ? makeDiagonal(diagonalOf(1, x)) : eyeToSparse(x as EyeFields, verb);
}

function reduce({ shape }: EyeFields, axis: number | undefined, call: Call<ReduceVerb>): Operand | undefined {
  const whole = axis === undefined;
  const length = whole ? sizeOf(shape) : shape[axis];
  // Along an axis, the result is uniform only if every line has its 1 and its place does not matter.
  if (length === 0 || (!whole && (shape[1 - axis] > length || foldOf(call).gives === "position")))
    return undefined;
  const sum = whole ? Math.min(...shape) : 1;
  const min = length === 1 ? 1 : 0;
  const value = { sum, mean: sum / length, prod: min, max: 1, min, argmax: 0, argmin: 1 - min }[call.verb];
  return whole ? value : makeFill(value, call);
}

/** Some rows or columns, at the cost of their count. */
function lines(
  x: EyeFields,
  axis: number,
  count: number,
  lineAt: (i: number) => number,
  call: Layout,
): Operand {
  const across = x.shape[1 - axis];
  const positions = newStorage("take", "float64", count);
  let found = 0;
  for (let i = 0; i < count; i++) {
    const line = lineAt(i);
    if (line < across) positions[found++] = axis === 0 ? i * across + line : line * sizeOf(call.shape, 1) + i;
  }
  return sparseFromEntries(
    call.dtype,
    call.shape,
    positions.subarray(0, found),
    new Uint8Array(found).fill(1),
  );
}

/** The rules receive the functions that make this kind, as those in turn need the rules. */
export function eyeRules(makeEye: EyeMaker): Rules {
  function elementwise(operands: readonly Operand[], call: Call): Operand | undefined {
    const value = valueOnPattern(operands, (x) => x.kind === "eye", call);
    if (value === 1) return makeEye(call);
    return value !== undefined && isSquare(call) ? makeDiagonal(diagonalOf(value, call)) : undefined;
  }

  function solve(a: AnyArray, b: AnyArray, call: Call<"solve">): Operand | undefined {
    if (a.kind !== "eye" || !isSquare(a)) return undefined;
    if (isOneElement(b)) return makeOneElement(b.value, b.index, call);
    return isFill(b) ? refill(b, call) : b.kind === "eye" ? makeEye(call) : undefined;
  }

  const rules: OwnRules<EyeFields> = {
    elementwise,
    astype: (_, __, call) => makeEye(call),
    transpose: (_, __, call) => makeEye(call),
    reshape: (x, shape, call) => (sameShape(x.shape, shape) ? makeEye(call) : undefined),
    slice: (x, axis, start, end, call) =>
      start === 0
        ? makeEye(call)
        : lines(x, axis, Math.max(Math.min(end, x.shape[1 - axis]) - start, 0), (i) => start + i, call),
    take: (x, { data }, axis, call) => lines(x, axis, data.length, (i) => data[i], call),
    diag: (x) => diagonalOf(1, x),
    reduce,
    norm: (x) => Math.sqrt(Math.min(...x.shape)),
    trace: (x) => Math.min(...x.shape),
    det: () => 1,
    inv: (_, call) => makeEye(call),
    solve,
    ...productRules(makeEye),
  };

  return rules as Rules;
}
