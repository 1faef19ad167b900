import {
  type AnyArray,
  type Call,
  castStorage,
  checkStorable,
  type Dense,
  entriesOf,
  type FillFields,
  isKind,
  makeSparse,
  type Operand,
  type Sparse,
  sizeOf,
  sparseFromEntries,
  type Transposed,
} from "@structured-arrays/core/protocol";
import { storesAll } from "../operands";
import { isFill, repeated, times } from "../scalars";
import { derivedFill, makeFill, makeZeros } from "./array";

/** The value along the diagonal of an eye or of a multiple of one. */
function identityScale(x: AnyArray): number | undefined {
  if (x.kind === "eye") return 1;
  return isKind(x, "diagonal") && isFill(x.values) && x.values.kind !== "zeros" ? x.values.value : undefined;
}

/** `value` times the entries of `x`, summed along an axis that stays with length 1. */
function scaledSums(x: AnyArray, axis: number, value: number, { dtype }: Call<"matmul">): Sparse {
  const { positions, values } = entriesOf("matmul", x);
  const inner = sizeOf(x.shape, axis + 1);
  const lines = new Float64Array(positions.length);
  const terms = new Float64Array(positions.length);
  for (let i = 0; i < lines.length; i++) {
    const along = Math.floor(positions[i] / inner);
    lines[i] = positions[i] - (along - Math.floor(along / x.shape[axis])) * inner;
    terms[i] = times(values[i], value, dtype);
  }
  const sums = sparseFromEntries(dtype === "int32" ? dtype : "float64", x.shape.with(axis, 1), lines, terms);
  return makeSparse(dtype, sums.shape, sums.positions, castStorage("matmul", sums.values, dtype));
}

/** The columns of `x·fill` are all alike, and so are the rows of `fill·x`: one is computed, then repeated. */
function timesFill(
  x: AnyArray,
  fill: FillFields,
  fillFirst: boolean,
  call: Call<"matmul">,
): Operand | undefined {
  const innerAxis = (y: AnyArray, first: boolean) => Math.max(y.shape.length - (first ? 1 : 2), 0);
  const run = (y: Operand, factor: AnyArray) =>
    fillFirst ? call.run(factor, y as AnyArray) : call.run(y as AnyArray, factor);
  const axis = innerAxis(x, !fillFirst);
  const inner = x.shape[axis];
  const scale = identityScale(x);
  if (scale !== undefined && x.shape[1 - axis] <= inner)
    return derivedFill(times(fill.value, scale, call.dtype), [fill], call);
  const copies = fill.shape.with(innerAxis(fill, fillFirst), 1);
  let line: Operand;
  if (storesAll(x)) {
    if (sizeOf(copies) === 1) return undefined;
    checkStorable("matmul", sizeOf(call.shape));
    line = run(x, repeated(fill.value, fill.dtype, fillFirst ? [1, inner] : [inner, 1]));
  } else {
    line = scaledSums(x, axis, fill.value, call);
    const { values, shape } = line as Sparse;
    if (values.length === 0) return makeZeros(call);
    if (values.length === sizeOf(shape) && values.every((sum) => sum === values[0]))
      return makeFill(values[0], call);
    checkStorable("matmul", (values.length * sizeOf(call.shape)) / sizeOf(shape));
  }
  return run(line, repeated(1, call.dtype, copies, "matmul"));
}

export function matmul(a: AnyArray, b: AnyArray, call: Call<"matmul">): Operand | undefined {
  const inner = a.shape[a.shape.length - 1];
  if (a.kind === "zeros" || b.kind === "zeros" || inner * sizeOf(call.shape) === 0) return makeZeros(call);
  if (!isFill(a)) return timesFill(a, b as FillFields, false, call);
  if (!isFill(b)) return timesFill(b, a, true, call);
  return makeFill(times(times(a.value, b.value, call.dtype), inner, call.dtype), call);
}

export function dot(a: AnyArray, b: AnyArray): number {
  const [fill, x] = (isFill(a) ? [a, b] : [b, a]) as [FillFields, AnyArray];
  const size = sizeOf(x.shape);
  if (a.kind === "zeros" || b.kind === "zeros" || size === 0) return 0;
  if (isFill(x)) return fill.value * x.value * size;
  const scale = identityScale(x);
  if (scale !== undefined) return fill.value * scale * Math.min(...x.shape);
  const whole = (x as Transposed).parent ?? x;
  const values = storesAll(x) ? (whole as Dense).data : entriesOf("dot", x).values;
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i] * fill.value;
  return total;
}

export function kron(a: AnyArray, b: AnyArray, call: Call<"kron">): Operand | undefined {
  if (a.kind === "zeros" || b.kind === "zeros" || sizeOf(call.shape) === 0) return makeZeros(call);
  return isFill(a) && isFill(b) ? derivedFill(times(a.value, b.value, call.dtype), [a, b], call) : undefined;
}
