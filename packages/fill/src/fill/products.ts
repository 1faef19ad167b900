import {
  type AnyArray,
  type Call,
  checkStorable,
  type FillFields,
  isKind,
  makeDense,
  makeSparse,
  type OneHotFields,
  type Operand,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { standardOf, storageOf } from "../operands";
import { isFill, repeated, times } from "../scalars";
import type { FillMakers } from "../types";

/** The value that `x` stores, if it has that one entry on each line along `axis`, as an identity matrix has. */
function soleEntry(x: AnyArray, axis: number): number | undefined {
  if (x.kind === "eye") return x.shape[1 - axis] <= x.shape[axis] ? 1 : undefined;
  const hot = x as OneHotFields;
  if (x.kind === "oneHot") return hot.axis === axis && !hot.indices.includes(-1) ? 1 : undefined;
  return isKind(x, "diagonal") && isFill(x.values) && x.values.kind !== "zeros" ? x.values.value : undefined;
}

/** `x` without the unused part of an axis. A fill is alike all along it, so where an entry sits there does not matter. */
function narrowed(x: AnyArray, axis: number): AnyArray {
  const { dtype, shape } = x;
  if (isKind(x, "rowSparse") && axis === 0) return makeDense(dtype, shape.with(0, x.rows.length), x.values);
  if (isKind(x, "transposed")) {
    const parent = narrowed(x.parent, 1 - axis);
    return { ...x, shape: parent.shape.toReversed(), parent } as AnyArray;
  }
  if (!isKind(x, "sparse") || x.values.length >= shape[axis]) return x;
  const count = x.values.length;
  const inner = sizeOf(shape, axis + 1);
  const positions = x.positions.map(
    (position, entry) =>
      (Math.floor(position / (inner * shape[axis])) * count + entry) * inner + (position % inner),
  );
  return makeSparse(dtype, shape.with(axis, count), positions, x.values);
}

export function productRules({ makeFill, makeZeros, refill, derivedFill }: FillMakers) {
  /** The columns of `x·fill` are all alike, and so are the rows of `fill·x`: one is computed, then repeated. */
  function timesFill(x: AnyArray, fill: FillFields, fillFirst: boolean, call: Call<"matmul">): Operand {
    const innerAxis = (y: AnyArray, first: boolean) => Math.max(y.shape.length - (first ? 1 : 2), 0);
    const run = (y: AnyArray, factor: AnyArray) => (fillFirst ? call.run(factor, y) : call.run(y, factor));
    const axis = innerAxis(x, !fillFirst);
    const entry = soleEntry(x, axis);
    if (entry !== undefined) return derivedFill(times(fill.value, entry, call), [fill], call);
    const factor = narrowed(standardOf(x, "matmul"), axis);
    const inner = factor.shape[axis];
    if (inner === 0) return makeZeros(call);
    const copies = fill.shape.with(innerAxis(fill, fillFirst), 1);
    if (sizeOf(copies) === 1)
      return run(factor, repeated(fill.value, fill.dtype, copies.with(innerAxis(fill, fillFirst), inner)));
    const line = run(
      factor,
      repeated(fill.value, fill.dtype, fillFirst ? [1, inner] : [inner, 1]),
    ) as AnyArray;
    checkStorable("matmul", ((storageOf(line)?.length ?? 1) * sizeOf(call.shape)) / sizeOf(line.shape));
    return run(line, repeated(1, call.dtype, copies));
  }

  function matmul(a: AnyArray, b: AnyArray, call: Call<"matmul">): Operand | undefined {
    const inner = a.shape[a.shape.length - 1];
    if (a.kind === "zeros" || b.kind === "zeros" || inner * sizeOf(call.shape) === 0) return makeZeros(call);
    if (!isFill(a)) return timesFill(a, b as FillFields, false, call);
    if (!isFill(b)) return timesFill(b, a, true, call);
    return makeFill(times(times(a.value, b.value, call), inner, call), call);
  }

  function dot(a: AnyArray, b: AnyArray, call: Call<"dot">): Operand | undefined {
    const [fill, other] = (isFill(a) ? [a, b] : [b, a]) as [FillFields, AnyArray];
    const size = sizeOf(other.shape);
    if (a.kind === "zeros" || b.kind === "zeros" || size === 0) return 0;
    if (isFill(other)) return fill.value * other.value * size;
    if (other.kind === "eye") return fill.value * Math.min(...other.shape);
    const x = standardOf(other, "dot");
    if (isKind(x, "diagonal"))
      return call.run(x.values, refill(fill, { dtype: fill.dtype, shape: x.values.shape }));
    const values = storageOf(x);
    if (!values) return undefined;
    let total = 0;
    // Integers add up exactly before they are scaled.
    const [before, after] = call.dtype === "int32" ? [1, fill.value] : [fill.value, 1];
    for (let i = 0; i < values.length; i++) total += values[i] * before;
    return total * after + 0;
  }

  function kron(a: AnyArray, b: AnyArray, call: Call<"kron">): Operand | undefined {
    if (a.kind === "zeros" || b.kind === "zeros" || sizeOf(call.shape) === 0) return makeZeros(call);
    return isFill(a) && isFill(b) ? derivedFill(times(a.value, b.value, call), [a, b], call) : undefined;
  }

  return { matmul, dot, kron };
}
