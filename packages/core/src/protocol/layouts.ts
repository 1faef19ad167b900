// The fields of the family kinds that ship with the library. They are shared because a GPU uploads them and
// a file stores them, and because `postMessage` delivers these fields without their family.
import { castStorage, newStorage, type Storage } from "./dtype";
import type { AnyArray, Dense, Sparse } from "./kinds";
import { checkIndex, type Index, type Shape, sizeOf } from "./shape";
import { makeDense, makeSparse } from "./standard";

/** One value everywhere. Only `zeros` is structural: `fill(0)` stores its zero. */
export interface FillFields extends AnyArray {
  readonly kind: "fill" | "zeros" | "ones";
  readonly value: number;
}

/** Ones on the main diagonal of a matrix, square or not. */
export interface EyeFields extends AnyArray {
  readonly kind: "eye";
}

export interface OneElementFields extends AnyArray {
  readonly kind: "oneElement";
  readonly value: number;
  readonly index: Index;
}

export interface OneHotFields extends AnyArray {
  readonly kind: "oneHot";
  /** The class axis. */
  readonly axis: number;
  /** The class at each position of the other axes, row-major, or −1 for none. Never written to. */
  readonly indices: Int32Array;
}

export interface StaticFields extends AnyArray {
  readonly kind: "static";
  /** Row-major, each value as the dtype stores it. */
  readonly data: number[];
}

/** Some whole diagonals of a matrix. */
export interface BandedFields extends AnyArray {
  readonly kind: "banded";
  /** Each band's column less its row. They ascend, and are never written to. */
  readonly offsets: Int32Array;
  /** The bands one after another, each of its own length, from the top left. */
  readonly values: Storage;
}

export type FamilyFields = FillFields | EyeFields | OneElementFields | OneHotFields | StaticFields;

export function fillToStandard({ kind, dtype, shape, value }: FillFields, verb: string): Dense | Sparse {
  if (kind === "zeros") return makeSparse(dtype, shape, new Float64Array(0), newStorage(verb, dtype, 0));
  return makeDense(dtype, shape, newStorage(verb, dtype, sizeOf(shape)).fill(value));
}

export function eyeToSparse({ dtype, shape }: EyeFields, verb: string): Sparse {
  const positions = newStorage(verb, "float64", Math.min(shape[0], shape[1]));
  for (let i = 0; i < positions.length; i++) positions[i] = i * (shape[1] + 1);
  return makeSparse(dtype, shape, positions, newStorage(verb, dtype, positions.length).fill(1));
}

export function oneElementToSparse({ dtype, shape, index, value }: OneElementFields, verb: string): Sparse {
  return makeSparse(
    dtype,
    shape,
    Float64Array.of(checkIndex(verb, index, shape)),
    castStorage(verb, [value], dtype),
  );
}

export function oneHotToSparse({ shape, axis, indices }: OneHotFields): Sparse {
  const inner = sizeOf(shape, axis + 1);
  const all = new Float64Array(indices.length);
  let count = 0;
  for (let i = 0, start = 0; i < indices.length; start += shape[axis] * inner) {
    for (let j = 0; j < inner; j++, i++) if (indices[i] >= 0) all[count++] = start + indices[i] * inner + j;
  }
  const positions = count < all.length ? all.subarray(0, count) : all;
  return makeSparse("bool", shape, inner > 1 ? positions.sort() : positions, new Uint8Array(count).fill(1));
}

export function staticToDense({ dtype, shape, data }: StaticFields, verb: string): Dense {
  return makeDense(dtype, shape, castStorage(verb, data, dtype));
}

export function bandLength([rows, columns]: Shape, offset: number): number {
  return Math.max(0, Math.min(rows, columns, rows + offset, columns - offset));
}

export function bandedToSparse({ dtype, shape, offsets, values: bands }: BandedFields, verb: string): Sparse {
  const positions = new Float64Array(bands.length);
  const values = newStorage(verb, dtype, bands.length);
  let total = 0;
  const next = offsets.map((offset) => {
    total += bandLength(shape, offset);
    return total - bandLength(shape, offset);
  });
  // The bands from `first` to `end` cross the row.
  for (let row = 0, e = 0, first = offsets.length, end = first; e < total; row++) {
    if (first === end) row = Math.max(row, -offsets[first - 1]);
    while (first > 0 && row + offsets[first - 1] >= 0) first--;
    while (end > first && row + offsets[end - 1] >= shape[1]) end--;
    for (let band = first; band < end; band++, e++) {
      positions[e] = row * (shape[1] + 1) + offsets[band];
      values[e] = bands[next[band]++];
    }
  }
  return makeSparse(dtype, shape, positions, values);
}

/** The standard form of an array that came without its family; `undefined` for a kind not listed here. */
export function fieldsToStandard(x: FamilyFields | BandedFields, verb: string): Dense | Sparse | undefined {
  switch (x.kind) {
    case "fill":
    case "zeros":
    case "ones":
      return fillToStandard(x, verb);
    case "eye":
      return eyeToSparse(x, verb);
    case "oneElement":
      return oneElementToSparse(x, verb);
    case "oneHot":
      return oneHotToSparse(x);
    case "banded":
      return bandedToSparse(x, verb);
    case "static":
      return staticToDense(x, verb);
  }
}
