import type { Shape } from "@structured-arrays/core/protocol";
import { apply } from "./apply";
import { callStrictly } from "./arguments";
import { allocate, allocateLike, type StaticArray } from "./array";
import { Kernel } from "./batch/kernel";
import { copy, createWorkspace, writeTranspose } from "./data";
import type { Operation } from "./operation";
import type { Reversed } from "./shapes";
import { columnsOf, rowsOf, transposedTag } from "./tag";
import type { Batch, SArray, SMatrix } from "./types";
import { transpose3, transpose4 } from "./unrolled/products.gen";

const spare = /* @__PURE__ */ createWorkspace();

function reverseAxes({ data }: StaticArray, a: StaticArray): void {
  const { shape } = a;
  const source = copy(spare(data.length), a.data, data.length);
  for (let to = 0; to < data.length; to++) {
    let from = 0;
    for (let axis = 0, rest = to; axis < shape.length; axis++) {
      from = from * shape[axis] + (rest % shape[axis]);
      rest = (rest / shape[axis]) | 0;
    }
    data[to] = source[from];
  }
}

const TRANSPOSE: Operation = {
  shape: (_, shape) => shape.slice().reverse(),
  dtype: (dtype) => dtype,
  run: reverseAxes,
  traced: (a, _, { verbs, shape, lead }) =>
    verbs.transpose(a, [...lead.keys(), ...shape.map((_, axis) => a.shape.length - 1 - axis)]),
  kernel: Kernel.Transpose,
};

/**
 * A copy with the axes in reverse order; for a batch, those of each item. `out` may be `a`.
 * @example
 * toArray(transpose(smatrix([[1, 2, 3], [4, 5, 6]]))); // => [[1, 4], [2, 5], [3, 6]]
 */
export function transpose<R extends number, C extends number>(
  a: SMatrix<R, C>,
  out?: SMatrix<NoInfer<C>, NoInfer<R>>,
): SMatrix<C, R>;
export function transpose<S extends Shape>(
  a: SArray<S>,
  out?: SArray<NoInfer<Reversed<S>>>,
): SArray<Reversed<S>>;
export function transpose<S extends Shape>(
  a: Batch<S>,
  out?: Batch<NoInfer<Reversed<S>>>,
): Batch<Reversed<S>>;
export function transpose(matrix: unknown, destination?: unknown, extra?: unknown): unknown {
  if (extra !== undefined) return callStrictly("transpose", transpose, matrix, destination, extra);
  const a = matrix as StaticArray;
  const given = destination as StaticArray | undefined;
  const tag = a?.tag ?? 0;
  const m = rowsOf(tag);
  const n = columnsOf(tag);
  if (n === 0 || (given !== undefined && given?.tag !== transposedTag(tag))) {
    return apply("transpose", TRANSPOSE, a, a, given);
  }
  const out = given ?? (m === n ? allocateLike(a) : allocate("transpose", a.dtype, [n, m]));
  if (m === 3 && n === 3) transpose3(out.data, a.data);
  else if (m === 4 && n === 4) transpose4(out.data, a.data);
  else writeTranspose(out.data, out === a ? copy(spare(m * n), a.data, m * n) : a.data, m, n);
  return out;
}
