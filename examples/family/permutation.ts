// A family written outside the packages: permutation matrices, stored as one column index for each row.
import {
  type AnyArray,
  type Dense,
  elementsOf,
  type Family,
  FamilyArray,
  fail,
  type HostArray,
  isKind,
  makeDense,
  makeSparse,
  type Shape,
} from "@structured-arrays/core/protocol";

export class Permutation extends FamilyArray implements HostArray {
  override readonly kind = "permutation";
  override readonly dtype = "bool";
  override readonly shape: Shape;

  /** Row `i` has its 1 in column `order[i]`. */
  constructor(readonly order: Int32Array) {
    super();
    this.shape = [order.length, order.length];
  }

  get family(): Family {
    return permutationFamily;
  }

  stored(position: number): number | undefined {
    const n = this.order.length;
    return this.order[Math.floor(position / n)] === position % n ? 1 : undefined;
  }

  toDense(): Dense {
    return elementsOf("toDense", this);
  }
}

/** The matrix `p` for which row `i` of `matmul(p, x)` is row `order[i]` of `x`. */
export function permutation(order: readonly number[]): Permutation {
  const isPosition = (i: number) => Number.isInteger(i) && i >= 0 && i < order.length;
  if (!order.every(isPosition) || new Set(order).size < order.length) {
    fail("bounds", "permutation", `the order must hold each integer from 0 to ${order.length - 1} once`);
  }
  return new Permutation(Int32Array.from(order));
}

function isPermutation(x: AnyArray): x is Permutation {
  return x.kind === "permutation";
}

function inverse({ order }: Permutation): Permutation {
  const undone = new Int32Array(order.length);
  for (let row = 0; row < order.length; row++) undone[order[row]] = row;
  return new Permutation(undone);
}

export const permutationFamily: Family = {
  version: 1,
  hasStructuralZeros: true,

  // This alone makes every verb right, at the cost of n entries.
  standard({ shape, order }: Permutation) {
    const positions = Float64Array.from(order, (column, row) => row * order.length + column);
    return makeSparse("bool", shape, positions, new Uint8Array(order.length).fill(1));
  },

  // A rule only keeps structure or saves time. `undefined` leaves the call to the standard kinds.
  rules: {
    transpose: (x, axes) => (axes[0] === 1 ? inverse(x as Permutation) : x),

    matmul(a, b, call) {
      if (!isPermutation(a) || !isKind(b, "dense") || b.shape.length !== 2) return undefined;
      const width = b.shape[1];
      const data = call.allocate(call.verb, call.dtype, b.data.length);
      for (const [row, from] of a.order.entries()) {
        data.set(b.data.subarray(from * width, (from + 1) * width), row * width);
      }
      return makeDense(call.dtype, call.shape, data);
    },
  },

  // With these two, a permutation can be saved and posted. A file may be damaged, so `rebuild` checks the order.
  fields: { permutation: { order: "indices" } },
  rebuild: (fields) => (isPermutation(fields) ? permutation([...fields.order]) : undefined),
};
