import * as core from "@structured-arrays/core";
import { bandLength, indexAt, sizeOf } from "@structured-arrays/core/protocol";
import { eye, fill, oneElement, ones, zeros } from "@structured-arrays/fill";
import { oneHot } from "@structured-arrays/onehot";
import { sarray } from "@structured-arrays/static";
import { permutation } from "../../examples/family/permutation";

export const DTYPES = ["bool", "int32", "float32", "float64"];

/** Seeded choices. `nonFinite` is the share of float values that are NaN or infinite. */
export function chooser(seed, nonFinite = 0) {
  const pool = core.rand([4099], { seed }).data;
  let drawn = 0;
  const unit = () => pool[drawn++ % pool.length];
  const below = (count) => Math.floor(unit() * count);
  const pick = (list) => list[below(list.length)];
  const value = (dtype) => {
    if (dtype === "bool") return below(2);
    if (dtype === "int32") return below(9) - 4;
    return unit() < nonFinite ? pick([Number.NaN, 1 / 0, -1 / 0]) : (below(33) - 16) / 4;
  };
  const list = (count, item) => Array.from({ length: count }, item);
  return { unit, below, pick, value, list, values: (count, dtype) => list(count, () => value(dtype)) };
}

const dense = (r, shape, dtype) => core.dense(r.values(sizeOf(shape), dtype), shape, { dtype });
const rowSparse = (r, shape, dtype) => {
  const rows = r.list(r.below(shape[0] + 1), () => r.below(shape[0]));
  return core.rowSparse({ shape, rows, values: r.values(rows.length * sizeOf(shape, 1), dtype) }, { dtype });
};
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
      const indices = r.list(r.below(size + 1), () => indexAt(r.below(size), shape));
      return core.sparse({ shape, indices, values: r.values(indices.length, dtype) }, { dtype });
    },
  ],
  banded: [
    isMatrix,
    (r, [m, n], dtype) => {
      const offsets = r.list(m + n, (_, i) => n - 1 - i).filter(() => r.unit() < 0.5);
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
  permutation: [
    isSquare,
    (r, [n]) =>
      permutation(
        r
          .list(n, (_, i) => [r.unit(), i])
          .sort()
          .map(([, i]) => i),
      ),
  ],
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
