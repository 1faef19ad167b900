// The algorithms of this folder work on flat row-major matrices, in float64, and serve core and the static package
// alike. Their caller gives them scratch, which may also bring blocked forms of their inner loops.

/** Core passes typed arrays and the static package plain ones. Either may be longer than the matrix in it. */
export type Floats = Float64Array | number[];

/** Which triangle of a square matrix is read. The diagonal of `unitLower` counts as ones. */
export type Triangle = "upper" | "lower" | "unitLower";

/** Replacements for the loops of the same names. Each may decline, with `false` or `undefined` and nothing changed. */
export interface Blocked {
  /** Scratch for the plain loops, whose rounding is the same in every package and runtime. */
  readonly plain: PlainScratch;
  normaliseRows(
    out: Floats,
    exponents: Floats,
    x: Floats,
    m: number,
    n: number,
    squares?: Floats,
  ): boolean | undefined;
  multiply(out: Floats, a: Floats, b: Floats, m: number, k: number, n: number): boolean;
  substitute(
    x: Floats,
    t: Floats,
    n: number,
    k: number,
    triangle: Triangle,
    transposed: boolean,
    b: Floats,
  ): boolean;
  eliminate(lu: Floats, order: Floats, m: number, n: number): number | undefined;
  /** Only `undefined` declines. It also copies the factor to `out`, a part at a time, while other threads work. */
  eliminateSymmetric(out: Floats, l: Floats, a: Floats, n: number): boolean | undefined;
  triangulate(v: Floats, l: Floats, count: number, length: number): boolean;
  reflect(x: Floats, rows: number, v: Floats, size: number, length: number, order: ReflectionOrder): boolean;
  diagonalise(a: Floats, values: Floats, vectors: Floats, n: number): boolean;
  orthogonalise(
    scratch: Scratch,
    x: Floats,
    values: Floats,
    rotations: Floats | undefined,
    count: number,
    length: number,
  ): boolean;
}

/** `forward` multiplies by Qᵀ, and `backward` by Q. `identity` is `backward` on rows of a diagonal matrix. */
export type ReflectionOrder = "forward" | "backward" | "identity";

export interface Scratch {
  /** Room for `size` numbers, not zeroed. */
  take(size: number): Floats;
  readonly blocked?: Blocked;
}

const MAX_KEPT = 16384;

/** Scratch for plain loops. It keeps small arrays from call to call, so that small matrices allocate nothing. */
export class PlainScratch implements Scratch {
  private readonly kept: Floats[] = [];
  private used = 0;

  constructor(private readonly create: (size: number) => Floats) {}

  take(size: number): Floats {
    const kept = this.kept[this.used];
    if (kept === undefined || kept.length < size) return this.grow(size);
    this.used++;
    return kept;
  }

  private grow(size: number): Floats {
    const data = this.create(size);
    if (size <= MAX_KEPT) this.kept[this.used++] = data;
    return data;
  }

  /** Takes back all the room. */
  cleared(): Scratch {
    this.used = 0;
    return this;
  }
}
