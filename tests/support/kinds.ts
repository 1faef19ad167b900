import * as core from "@structured-arrays/core";
import { bandLength, indexAt, sizeOf } from "@structured-arrays/core/protocol";
import { eye, fill, oneElement, ones, zeros } from "@structured-arrays/fill";
import { oneHot } from "@structured-arrays/onehot";
import { sarray } from "@structured-arrays/static";
import { permutation } from "../../examples/family/permutation";

export const DTYPES = ["bool", "int32", "float32", "float64"];

/**
 * Seeded choices, which the environment's `SEED` varies. `nonFinite` is the share of float values that are NaN or
 * infinite. Half of the others are quarters, for ties and zeros, and half use every digit of their dtype.
 */
export function chooser(seed: number | string = 1, nonFinite = 0) {
  let state = [...`${seed} ${process.env.SEED}`].reduce(
    (hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0),
    0,
  );
  const unit = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x45d9f3b);
    const again = Math.imul(mixed ^ (mixed >>> 16), 0x45d9f3b);
    return ((again ^ (again >>> 16)) >>> 0) / 2 ** 32;
  };
  const below = (count) => Math.floor(unit() * count);
  const flag = () => unit() < 0.5;
  const pick = (list) => list[below(list.length)];
  const value = (dtype) => {
    if (dtype === "bool") return below(2);
    if (dtype === "int32") return below(9) - 4;
    if (unit() < nonFinite) return pick([Number.NaN, 1 / 0, -1 / 0]);
    return flag() ? (below(33) - 16) / 4 : (24 * unit() - 12) / 3.0000001;
  };
  const list = (count, item) => Array.from({ length: count }, item);
  const shuffled = (count) =>
    list(count, (_, i) => [unit(), i])
      .sort(([a], [b]) => a - b)
      .map(([, i]) => i);
  const values = (count, dtype) => list(count, () => value(dtype));
  return { unit, below, flag, pick, value, list, shuffled, values };
}

/** `"2×3 3; () 4"` is `[[[2, 3], [3]], [[], [4]]]`. */
export function shapeLists(text: string): number[][][] {
  const shapeOf = (word) => (word === "()" ? [] : word.split("×").map(Number));
  return text.split(";").map((list) => list.trim().split(" ").map(shapeOf));
}

const dense = (r, shape, dtype) => core.dense(r.values(sizeOf(shape), dtype), shape, { dtype });
const rowSparse = (r, shape, dtype) => {
  const rows = r.list(r.below(shape[0] + 1), () => r.below(shape[0]));
  return core.rowSparse({ shape, rows, values: r.values(rows.length * sizeOf(shape, 1), dtype) }, { dtype });
};
/** How full an array may be. Large ones fall on both sides of the point where a result stays sparse. */
const share = (r, size) => (size < 100 ? 1 : r.pick([0.05, 0.05, 1]));
const any = () => true;
const isMatrix = (shape) => shape.length === 2;
const isSquare = (shape) => isMatrix(shape) && shape[0] === shape[1];
const square = (make) => [isSquare, (r, shape, dtype) => make(dense(r, shape, dtype))];
const transposed = (make) => [
  isMatrix,
  (r, shape, dtype) => core.transpose(make(r, shape.toReversed(), dtype)),
];
const diagonalOf = (name) => [
  isSquare,
  (r, [n], dtype) => core.diagonal(makeKind(name, r, [n], dtype) ?? dense(r, [n], dtype)),
];

/** For each way to hold an array: the shapes that it can take, and a random array of it. */
const KINDS = {
  dense: [any, dense],
  transposed: transposed(dense),
  upper: square(core.upper),
  lower: square(core.lower),
  symmetric: square(core.symmetric),
  diagonal: diagonalOf("dense"),
  "diagonal of fill": diagonalOf("fill"),
  "diagonal of static": diagonalOf("static"),
  "diagonal of oneElement": diagonalOf("oneElement"),
  sparse: [
    any,
    (r, shape, dtype) => {
      const size = sizeOf(shape);
      const indices = r.list(r.below(size * share(r, size) + 1), () => indexAt(r.below(size), shape));
      return core.sparse({ shape, indices, values: r.values(indices.length, dtype) }, { dtype });
    },
  ],
  banded: [
    isMatrix,
    (r, [m, n], dtype) => {
      const kept = share(r, m * n) / 2;
      const offsets = r.list(m + n, (_, i) => n - 1 - i).filter(() => r.unit() < kept);
      const bands = offsets.map((offset) => r.values(bandLength([m, n], offset), dtype));
      return core.banded(bands, offsets, [m, n], { dtype });
    },
  ],
  rowSparse: [(shape) => shape.length > 0, rowSparse],
  "transposed rowSparse": transposed(rowSparse),
  fill: [any, (r, shape, dtype) => fill(r.value(dtype), shape, { dtype })],
  zeros: [any, (_, shape, dtype) => zeros(shape, { dtype })],
  ones: [any, (_, shape, dtype) => ones(shape, { dtype })],
  eye: [isMatrix, (_, shape, dtype) => eye(shape[0], shape[1], { dtype })],
  oneElement: [
    (shape) => sizeOf(shape) > 0,
    (r, shape, dtype) => oneElement(r.value(dtype), shape.map(r.below), shape, { dtype }),
  ],
  oneHot: [
    (shape) => shape.length > 0,
    (r, shape) => {
      const axis = r.below(shape.length);
      const rest = shape.toSpliced(axis, 1);
      const indices = r.list(sizeOf(rest), () =>
        r.unit() < 0.15 || shape[axis] === 0 ? -1 : r.below(shape[axis]),
      );
      return oneHot(core.dense(indices, rest, { dtype: "int32" }), shape[axis], { axis, ignore: -1 });
    },
  ],
  static: [any, (r, shape, dtype) => sarray(r.values(sizeOf(shape), dtype), shape, { dtype })],
  permutation: [isSquare, (r, [n]) => permutation(r.shuffled(n))],
  clone: [
    any,
    (r, shape, dtype) => {
      const name = r.pick(KIND_NAMES.filter((other) => !["clone", "permutation"].includes(other)));
      return structuredClone(makeKind(name, r, shape, dtype) ?? dense(r, shape, dtype));
    },
  ],
};

export const KIND_NAMES = Object.keys(KINDS);

/** A random array of this kind, or `undefined` if the kind cannot take the shape. */
export function makeKind(name, r, shape, dtype = r.pick(DTYPES)) {
  const [takes, make] = KINDS[name];
  return takes(shape) ? make(r, shape, dtype) : undefined;
}

export function makeAnyKind(r, shape, dtype) {
  return makeKind(r.pick(KIND_NAMES), r, shape, dtype) ?? makeAnyKind(r, shape, dtype);
}

/** Arrays of every pair of kinds, in each pair of shapes that they can take, or in `most` of them. */
export function* pairsOfKinds(r, shapePairs, most = shapePairs.length) {
  for (const first of KIND_NAMES) {
    for (const second of KIND_NAMES) {
      const fitting = shapePairs.filter(([a, b]) => KINDS[first][0](a) && KINDS[second][0](b));
      for (const i of r.shuffled(fitting.length).slice(0, most)) {
        yield [makeKind(first, r, fitting[i][0]), makeKind(second, r, fitting[i][1])];
      }
    }
  }
}
