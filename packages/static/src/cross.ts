// Products of two vectors that give an array.

import {
  type AnyArray,
  type DType,
  fail,
  integerDot,
  type Shape,
  showList,
  summable,
} from "@structured-arrays/core/protocol";
import { apply } from "./apply";
import { refuseExtra } from "./arguments";
import { allocateLike, type StaticArray } from "./array";
import { Kernel } from "./batch/kernel";
import { roundToFloat32 } from "./data";
import type { Operation, TracedCall } from "./operation";
import type { BatchArguments, StartingWith } from "./shapes";
import { columnsOf, isFloat32, resizedTag, rowsOf } from "./tag";
import { withItems } from "./traced";
import type { Batch, SMatrix, SVector } from "./types";

function crossShape(verb: string, a: Shape, b: Shape): Shape {
  if (a.length === 1 && b.length === 1 && a[0] === b[0] && (a[0] === 2 || a[0] === 3))
    return a[0] === 3 ? a : [];
  return fail("shape", verb, `expected two vectors of length 3, or 2; got ${showList(a)} and ${showList(b)}`);
}

function wedge(a: number[], b: number[], i: number, j: number, dtype: DType): number {
  return dtype === "int32" ? integerDot([a[i], -a[j]], [b[j], b[i]]) : a[i] * b[j] - a[j] * b[i];
}

function writeCross(out: number[], a: number[], b: number[], dtype: DType): void {
  const x = wedge(a, b, 1, 2, dtype);
  const y = wedge(a, b, 2, 0, dtype);
  out[2] = wedge(a, b, 0, 1, dtype);
  out[0] = x;
  out[1] = y;
}

/** Integers go through `matmul`, which refuses what `mul` would wrap. */
function crossOfIntegers(a: AnyArray, b: AnyArray, { verbs, shape, lead }: TracedCall): AnyArray {
  const { arrayFrom, matmul, reshape } = verbs;
  const [axes, components] = shape.length
    ? [
        [0, 1, 2],
        [0, 1, 2],
      ]
    : [[0, 1], [2]];
  const signs = axes.map((j) =>
    components.flatMap((i) => axes.map((k) => ((i - j) * (j - k) * (k - i)) / 2)),
  );
  const skew = matmul(reshape(a, a.shape), arrayFrom("cross", signs, "int32"));
  const matrices = reshape(skew, a.shape.toSpliced(-1, 0, components.length));
  return reshape(matmul(matrices, reshape(b, [...b.shape, 1])), [...lead, ...shape]);
}

const areIntegers = (a: AnyArray, b: AnyArray) => a.dtype === "int32" && b.dtype === "int32";

const crossTraced: Operation["traced"] = (a, b, call) => {
  const {
    verbs: { get, mul, sub, take },
    shape,
    lead,
  } = call;
  const [first, second] = shape.length
    ? [
        [1, 2, 0],
        [2, 0, 1],
      ]
    : [0, 1];
  const product = (i: number[] | number, j: number[] | number) =>
    mul(take(a, i, a.shape.length - 1), take(b, j, b.shape.length - 1));
  const result = areIntegers(a, b)
    ? crossOfIntegers(a, b, call)
    : sub(product(first, second), product(second, first));
  return shape.length || lead.length ? result : get(result, []);
};

const CROSS: Operation = {
  shape: crossShape,
  dtype: summable,
  run: ({ data, dtype }, a, b) => {
    if (data.length === 3) writeCross(data, a.data, b.data, dtype);
    else data[0] = wedge(a.data, b.data, 0, 1, dtype);
  },
  traced: crossTraced,
  kernel: Kernel.Cross,
  reduces: true,
};

/**
 * The cross product of two vectors of length 3. Two of length 2 give a number, their signed area.
 * With a batch it works item by item. `out` may be an operand.
 * @example
 * cross(svector([1, 0, 0]), svector([0, 1, 0])).data; // => [0, 0, 1]
 */
export function cross<K extends number, L extends number>(
  a: StartingWith<3, [K]>,
  b: StartingWith<3, [L]>,
  out?: SVector<3>,
): SVector<3>;
export function cross(a: SVector<2>, b: SVector<2>): number;
export function cross(...args: BatchArguments<[3], [3], [3]>): Batch<[3]>;
export function cross(...args: BatchArguments<[2], [2], []>): Batch<[]>;
export function cross(left: unknown, right: unknown, destination?: unknown, extra?: unknown): unknown {
  if (extra !== undefined) refuseExtra("cross", extra);
  const a = left as StaticArray;
  const b = right as StaticArray;
  const given = destination as StaticArray | undefined;
  const tag = a?.tag;
  if (
    (tag !== 0x03_00_64 && tag !== 0x03_00_32) ||
    b?.tag !== tag ||
    (given !== undefined && given?.tag !== tag)
  ) {
    return apply("cross", CROSS, a, b, given);
  }
  const out = given ?? allocateLike(a);
  writeCross(out.data, a.data, b.data, "float64");
  if (isFloat32(tag)) roundToFloat32(out.data);
  return out;
}

const OUTER: Operation = {
  shape: (verb, a, b) =>
    a.length === 1 && b.length === 1
      ? [a[0], b[0]]
      : fail("shape", verb, `expected two vectors, got ${showList(a)} and ${showList(b)}`),
  dtype: (dtype) => dtype,
  run: ({ data }, a, b) => {
    for (let i = 0, p = 0; i < a.data.length; i++) {
      for (let j = 0; j < b.data.length; j++) data[p++] = a.data[i] * b.data[j];
    }
  },
  traced: (a, b, { verbs, shape: [m, n] }) =>
    areIntegers(a, b)
      ? verbs.matmul(withItems(verbs, a, [m, 1]), withItems(verbs, b, [1, n]))
      : verbs.mul(withItems(verbs, a, [m, 1]), withItems(verbs, b, [n], 2)),
  kernel: Kernel.Outer,
  reduces: true,
};

/**
 * The matrix of `a[i] · b[j]`. With a batch it works item by item.
 * @example
 * outer(svector([1, 2]), svector([1, 10, 100])).data; // => [1, 10, 100, 2, 20, 200]
 */
export function outer<R extends number, C extends number>(
  a: SVector<R>,
  b: SVector<C>,
  out?: SMatrix<NoInfer<R>, NoInfer<C>>,
): SMatrix<R, C>;
export function outer<R extends number, C extends number>(
  ...args: BatchArguments<[R], [C], [R, C]>
): Batch<[R, C]>;
export function outer(first: unknown, second: unknown, destination?: unknown, extra?: unknown): unknown {
  if (extra !== undefined) refuseExtra("outer", extra);
  const a = first as StaticArray;
  const b = second as StaticArray;
  const out = destination as StaticArray;
  const tag = out?.tag;
  if (!tag || a?.tag !== resizedTag(tag, rowsOf(tag), 0) || b?.tag !== resizedTag(tag, columnsOf(tag), 0)) {
    return apply("outer", OUTER, a, b, out);
  }
  OUTER.run(out, a, b);
  if (isFloat32(tag)) roundToFloat32(out.data);
  return out;
}
