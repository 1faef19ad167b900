// Changes of pattern. The host works out the new keys, and the device only moves values to match.
import {
  ascendingOrder,
  type DType,
  lowerBound,
  type Shape,
  sameShape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { filled } from "../kernels/elementwise";
import { concatenate, gather, scatter } from "../kernels/move";
import { planSegments, sumSegments } from "../kernels/segments";
import { Derived } from "../runtime/derived";
import {
  type Keys,
  makePattern,
  type Pattern,
  Patterned,
  type PatternKind,
  patterned,
  positionsOf,
} from "./patterned";
import { rowMajorStrides, type Stored } from "./stored";

const MIRRORED: Partial<Record<PatternKind, PatternKind>> = { upper: "lower", lower: "upper" };

/** Another pattern for the values of `x`. */
export function variantOf({ gpu, pattern }: Patterned, kind: PatternKind, shape: Shape, keys: Keys): Pattern {
  return {
    ...makePattern(kind, shape, keys, new Derived(gpu, pattern.derived.owner)),
    family: pattern.family,
  };
}

/** `Σ index·strides` for the index of each row-major position in `shape`. */
export function relocate(positions: Keys, shape: Shape, strides: readonly number[]): Float64Array {
  const moved = new Float64Array(positions.length);
  for (let i = 0; i < moved.length; i++) {
    for (let axis = shape.length - 1, rest = positions[i]; axis >= 0; axis--) {
      const index = rest % shape[axis];
      moved[i] += index * strides[axis];
      rest = (rest - index) / shape[axis];
    }
  }
  return moved;
}

/** The elements of a vector at host indices, where −1 gives 0. */
export function pick(values: Stored, indices: Int32Array): Stored {
  return gather(values.reshaped([values.size]), values.gpu.write(indices), indices.length, 0);
}

/** Where each position's value lies in the values of `x`, or −1 for a structural zero. */
export function locate({ pattern: { keys, width } }: Patterned, positions: Keys): Int32Array {
  return Int32Array.from(positions, (position) => {
    const key = Math.floor(position / width);
    const slot = lowerBound(keys, key);
    return keys[slot] === key ? slot * width + (position % width) : -1;
  });
}

/** A view with a key for each position. */
export function asEntries(x: Patterned): Patterned {
  if (x.kind !== "rowSparse") return x;
  const pattern = x.pattern.derived.get("entries", () =>
    variantOf(x, "sparse", x.shape, positionsOf(x.pattern)),
  );
  return new Patterned(pattern, x.values);
}

/** The rows in which `x` stores anything, with zeros between its entries. */
export function asRows(x: Patterned): Patterned {
  if (x.kind === "rowSparse") return x;
  const width = sizeOf(x.shape, 1);
  const rows: number[] = [];
  const packed = Float64Array.from(x.pattern.keys, (position) => {
    const row = Math.floor(position / width);
    if (rows.at(-1) !== row) rows.push(row);
    return (rows.length - 1) * width + (position % width);
  });
  const values = filled(x.gpu, 0, [rows.length * width], x.dtype);
  const inValues = makePattern("sparse", values.shape, packed, new Derived(x.gpu, undefined));
  scatter(values, new Patterned(inValues, x.values), 1);
  return patterned("rowSparse", x.shape, Int32Array.from(rows), values);
}

/** A view. It stays `rowSparse` while the first axis does. */
export function reshapePatterned(array: Patterned, shape: Shape): Patterned {
  if (sameShape(array.shape, shape)) return array;
  const x = shape[0] === array.shape[0] ? array : asEntries(array);
  const kind = x.kind === "rowSparse" || x.kind === "oneElement" ? x.kind : "sparse";
  const pattern = x.pattern.derived.get(`reshape ${shape}`, () => variantOf(x, kind, shape, x.pattern.keys));
  return new Patterned(pattern, x.values);
}

export function transposeEntries(array: Patterned, axes: readonly number[]): Patterned {
  const x = asEntries(array);
  const { pattern, order } = x.pattern.derived.get(`transpose ${axes}`, () => {
    const shape = axes.map((axis) => x.shape[axis]);
    const strides = rowMajorStrides(shape);
    const moved = relocate(
      x.pattern.keys,
      x.shape,
      axes.map((_, axis) => strides[axes.indexOf(axis)]),
    );
    const sorted = ascendingOrder(moved);
    const keys = sorted ? Float64Array.from(sorted, (entry) => moved[entry]) : moved;
    const kind = (axes[0] === 1 && MIRRORED[x.pattern.kind]) || x.pattern.kind;
    return { pattern: variantOf(x, kind, shape, keys), order: sorted && x.gpu.write(sorted) };
  });
  return new Patterned(pattern, order ? gather(x.values, order, x.values.size, 0) : x.values);
}

/** The kind that holds the sum of these two, or their product. */
export function unionKind(a: PatternKind, b: PatternKind): PatternKind {
  if (a === b && a !== "oneElement") return a;
  const other = a === "diagonal" ? b : b === "diagonal" ? a : undefined;
  return other === "upper" || other === "lower" ? other : "sparse";
}

/** The sum of two arrays of one shape, on the union of their patterns. */
export function addPatterned(left: Patterned, right: Patterned, dtype: DType): Patterned {
  const byRows = left.kind === "rowSparse" || right.kind === "rowSparse";
  const [a, b] = byRows ? [asRows(left), asRows(right)] : [left, right];
  const count = a.pattern.keys.length + b.pattern.keys.length;
  const keys = byRows ? new Int32Array(count) : new Float64Array(count);
  keys.set(a.pattern.keys);
  keys.set(b.pattern.keys, a.pattern.keys.length);
  const segments = planSegments(a.gpu, keys);
  const terms = concatenate([a.blocks, b.blocks], 0, [count, a.pattern.width], dtype);
  return patterned(
    unionKind(a.pattern.kind, b.pattern.kind),
    a.shape,
    segments.keys,
    sumSegments(segments, terms, dtype),
  );
}
