import {
  type AnyArray,
  type Family,
  type Shape,
  type Sparse,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { Derived } from "../runtime/derived";
import type { Lease } from "../runtime/memory";
import { OnDevice } from "./base";
import type { Stored } from "./stored";

export type PatternKind = "rowSparse" | "sparse" | "diagonal" | "upper" | "lower" | "oneElement";
export type Keys = Int32Array | Float64Array;

/**
 * Where an array stores values. The host always knows this, so it sorts and merges patterns without a read.
 * Each key stands for `width` neighbouring elements from `key · width`: a whole row, or else one position.
 */
export interface Pattern {
  readonly kind: PatternKind;
  readonly shape: Shape;
  /** Ascending and distinct. */
  readonly keys: Keys;
  readonly width: number;
  readonly derived: Derived;
  /** What rebuilds a `oneElement` on the host. */
  family?: Family | undefined;
  /** For a family's array that was uploaded as its entries: its kind, and how entries become one of that kind again. */
  original?: { readonly kind: string; restore(entries: Sparse): AnyArray };
}

export function makePattern(kind: PatternKind, shape: Shape, keys: Keys, derived: Derived): Pattern {
  return { kind, shape, keys, width: kind === "rowSparse" ? sizeOf(shape, 1) : 1, derived };
}

/** The keys on the device. They fit 32 bits whenever they index an array that is stored. */
export function keyTable({ keys, derived }: Pattern): Lease {
  return derived.get("keys", () =>
    derived.gpu.write(keys instanceof Int32Array ? keys : new Int32Array(keys)),
  );
}

/** The row-major position of each stored value. */
export function positionsOf({ kind, keys, width }: Pattern): Keys {
  if (kind !== "rowSparse") return keys;
  const positions = new Float64Array(keys.length * width);
  for (let i = 0; i < positions.length; i++) positions[i] = keys[Math.floor(i / width)] * width + (i % width);
  return positions;
}

/** An array with structural zeros: a pattern on the host, and its values on the device. */
export class Patterned extends OnDevice {
  readonly kind: string;
  readonly buffer: Lease;
  /** One vector, in the order of the keys. */
  readonly values: Stored;

  constructor(
    readonly pattern: Pattern,
    values: Stored,
  ) {
    super(values.gpu, values.dtype, pattern.shape);
    this.kind = pattern.original?.kind ?? pattern.kind;
    this.buffer = values.buffer;
    this.values = values.reshaped([values.size]);
  }

  /** The stored rows of a `rowSparse`. */
  get rows(): Keys | undefined {
    return this.kind === "rowSparse" ? this.pattern.keys : undefined;
  }

  /** The stored positions of any other kind, row-major. */
  get positions(): Keys | undefined {
    return this.kind === "rowSparse" ? undefined : this.pattern.keys;
  }

  /** The values as a matrix with a row for each key. */
  get blocks(): Stored {
    return this.values.reshaped([this.pattern.keys.length, this.pattern.width]);
  }

  withValues(values: Stored): Patterned {
    return new Patterned(this.pattern, values);
  }
}

/** An array with a new pattern. `values` must be new too: the pattern's tables end with them. */
export function patterned(
  kind: PatternKind,
  shape: Shape,
  keys: Keys,
  values: Stored,
  original?: Pattern["original"],
): Patterned {
  const pattern = makePattern(kind, shape, keys, new Derived(values.gpu, values.buffer));
  return new Patterned(original ? { ...pattern, original } : pattern, values);
}
