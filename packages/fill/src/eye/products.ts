import {
  type AnyArray,
  type Call,
  castStorage,
  type Dense,
  entriesOf,
  makeDense,
  makeSparse,
  type Operand,
  type Sparse,
  sameShape,
} from "@structured-arrays/core/protocol";
import type { Layout } from "../operands";
import type { EyeMaker } from "../types";

/** Whether walking the entries of `x` is likely to beat walking a diagonal, which core would do. */
function hasFewEntries(x: AnyArray): boolean {
  return (x.kind === "sparse" || x.kind === "oneHot") && x.shape.length <= 2;
}

/** The entries of a matrix with this many columns that `place` gives a position, which must keep their order. */
function keptEntries(
  x: AnyArray,
  columns: number,
  place: (row: number, column: number) => number | undefined,
  { verb, dtype, shape }: Layout & { verb: string },
): Sparse {
  const { positions, values } = entriesOf(verb, x);
  const places: number[] = [];
  const kept: number[] = [];
  positions.forEach((position, entry) => {
    const column = position % columns;
    const target = place((position - column) / columns, column);
    if (target === undefined) return;
    places.push(target);
    kept.push(values[entry]);
  });
  return makeSparse(dtype, shape, new Float64Array(places), castStorage(verb, kept, dtype));
}

/** The entries of `x` on its main diagonal. */
function diagonalEntries(x: AnyArray, layout: Layout & { verb: string }): Sparse {
  const columns = x.shape[1];
  return keptEntries(x, columns, (row, column) => (row === column ? row * (columns + 1) : undefined), layout);
}

function mul(a: Operand, b: Operand, call: Call<"mul">): Operand | undefined {
  if (typeof a === "number" || typeof b === "number" || !sameShape(a.shape, b.shape)) return undefined;
  const x = a.kind === "eye" ? b : a;
  return hasFewEntries(x) ? diagonalEntries(x, call) : undefined;
}

function dot(a: AnyArray, b: AnyArray): number | undefined {
  if (a.kind === b.kind) return Math.min(...a.shape);
  const x = a.kind === "eye" ? b : a;
  if (!hasFewEntries(x)) return undefined;
  const values = diagonalEntries(x, { verb: "dot", dtype: "float64", shape: x.shape }).values as Float64Array;
  return values.reduce((total, value) => total + value, 0);
}

export function productRules(makeEye: EyeMaker) {
  /** An eye crops or pads the other factor. */
  function matmul(a: AnyArray, b: AnyArray, call: Call<"matmul">): Operand | undefined {
    if (a.kind === b.kind) return a.shape[1] >= Math.min(...call.shape) ? makeEye(call) : undefined;
    const x = a.kind === "eye" ? b : a;
    const [height, width] = (x === b ? a : b).shape;
    if (x.kind === "dense" && height === width && x.dtype === call.dtype && !call.out)
      return makeDense(call.dtype, call.shape, (x as Dense).data.slice());
    if (!hasFewEntries(x)) return undefined;
    const rows = a.shape.length === 2 ? a.shape[0] : 1;
    const columns = b.shape[1] ?? 1;
    const place = (row: number, column: number) =>
      row < rows && column < columns ? row * columns + column : undefined;
    return keptEntries(x, x === b ? columns : b.shape[0], place, call);
  }

  function kron(a: AnyArray, b: AnyArray, call: Call<"kron">): Operand | undefined {
    return a.kind === b.kind && b.shape[0] === b.shape[1] ? makeEye(call) : undefined;
  }

  return { mul, matmul, dot, kron };
}
