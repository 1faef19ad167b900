// Core's scratch for the algorithms in ../dense: plain arrays for small matrices, and for large ones an arena in the
// kernels' memory, where the blocked forms of their inner loops run in place.
import { allocate, createArena, product } from "../../kernels";
import { prepareArenas } from "../../kernels/arena";
import { costOf } from "../../kernels/product/kernels";
import { poolFor } from "../../kernels/threads";
import { type Blocked, PlainScratch, type Scratch } from "../dense/scratch";
import { eliminate, eliminateSymmetric, normaliseRows, substitute } from "./elimination";
import { reflect, triangulate } from "./householder";
import { diagonalise, orthogonalise } from "./spectral";

const plain = /* @__PURE__ */ new PlainScratch((size) => new Float64Array(size));

const BLOCKED: Blocked = {
  plain,
  normaliseRows,
  multiply(out, a, b, m, k, n) {
    product(out as Float64Array, a as Float64Array, b as Float64Array, m, n, k, false, false);
    return true;
  },
  substitute,
  eliminate,
  eliminateSymmetric,
  triangulate,
  reflect,
  diagonalise,
  orthogonalise,
};

/** Calls `f` with scratch that lasts until it returns. `isLarge` asks for the blocked algorithms. */
export function withScratch<T>(verb: string, isLarge: boolean, f: (scratch: Scratch) => T): T {
  if (!isLarge) return f(plain.cleared());
  const arena = createArena();
  try {
    return f({ blocked: BLOCKED, take: (size) => arena.run(() => allocate(verb, "float64", size)) });
  } finally {
    arena.reset();
  }
}

/** Starts the workers for a long job, and makes room for its scratch where they reach it, even on a first call. */
export function prepareFor(multiplyAdds: number, elements: number): void {
  poolFor(costOf(8, multiplyAdds));
  prepareArenas(8 * elements);
}
