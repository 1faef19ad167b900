// What replaces Jacobi's methods for large matrices: reflections leave two diagonals, and the QR iteration one.
import { FLOAT64 } from "../../kernels/types";
import { copy, fill, negateRow, writeIdentity } from "../dense/elements";
import type { Floats, Scratch } from "../dense/scratch";
import { reflectIn, spareForBlocks, triangulateIn } from "./householder";
import { addressIn, type Rows, type Work, withKernels } from "./kernels";
import { iterateBidiagonal, iterateSymmetric, type RotationLog } from "./sweeps";

/** Rotations are applied in batches of about this many for each row, to strips of columns that stay in the cache. */
const BATCH = 24;
const STRIP = 8;

const logLength = (n: number): number => 2 * BATCH * n;

/** The elements at an address. */
const viewAt = (work: Work, address: number, length: number) =>
  work.heap.views[FLOAT64].subarray(address / 8, address / 8 + length) as Float64Array;

/** Rotates the rows of `x[n, n]`. Other threads apply a batch while this one finds the next. */
class Rotations implements RotationLog {
  private filling: Float64Array;
  private applying: Float64Array;
  private used = 0;

  constructor(
    private readonly work: Work,
    private readonly panels: number,
    private readonly x: Rows,
    private readonly n: number,
  ) {
    [this.filling, this.applying] = [0, 1].map(() =>
      viewAt(work, work.reserve(8 * logLength(n)), logLength(n)),
    );
  }

  begin(first: number, count: number): void {
    if (this.used + 2 + 2 * count > this.filling.length) this.flush();
    this.add(first, count);
  }

  add(cosine: number, sine: number): void {
    this.filling[this.used++] = cosine;
    this.filling[this.used++] = sine;
  }

  flush(): void {
    const { work, x, n, filling } = this;
    const log = filling.byteOffset;
    work.wait();
    for (let from = 0; from < n; from += STRIP) {
      const columns = Math.min(STRIP, n - from);
      work.run(
        "rotateStrip",
        addressIn(x, 0, from),
        x.row,
        n,
        columns,
        log,
        log + 8 * this.used,
        this.panels,
      );
    }
    this.filling = this.applying;
    this.applying = filling;
    this.used = 0;
  }
}

/** Applies the reflections that were left in `a[n, n]`, of all columns but the first, to the identity in `x`. */
function reflectAfterFirst(work: Work, panels: number, x: Rows, a: number, n: number): void {
  const target = { at: addressIn(x, 1, 1), row: x.row };
  if (n > 1) reflectIn(work, panels, target, n - 1, { at: a + 8, row: 8 * n }, n - 1, n - 1, "identity");
}

export function diagonalise(a: Floats, values: Floats, vectors: Floats, n: number): boolean {
  const needs = { spare: 3 * n + 2 * logLength(n) + spareForBlocks(n, n, n), multiplyAdds: 5 * n ** 3 };
  return withKernels([a, values, vectors], needs, (work, [matrix, d, at], panels) => {
    const e = work.reserve(24 * n);
    const rows = { at, row: 8 * n };
    work.kernels.tridiagonalise(matrix, n, d, e, e + 8 * n);
    reflectAfterFirst(work, panels, rows, matrix, n);
    const rotations = new Rotations(work, panels, rows, n);
    iterateSymmetric(viewAt(work, d, n), viewAt(work, e, n), n, rotations);
    rotations.flush();
  });
}

export function orthogonalise(
  scratch: Scratch,
  x: Floats,
  values: Floats,
  rotations: Floats | undefined,
  n: number,
  length: number,
): boolean {
  // A long matrix is first reduced to a square one.
  const isLong = length > n;
  const square = isLong ? fill(scratch.take(n * n), 0, 0, n * n) : scratch.take(0);
  const vectors = rotations ? [rotations, writeIdentity(scratch.take(n * length), n, length)] : [];
  const arrays = [x, values, square, scratch.take(n * n), ...vectors];
  const spare = 2 * n + 4 * logLength(n) + spareForBlocks(n, n, length);
  const ran = withKernels(arrays, { spare, multiplyAdds: 4 * n * n * length }, (work, addresses, panels) => {
    const [long, d, triangle, reflections, leftAt, rightAt] = addresses;
    const a = isLong ? triangle : long;
    const e = work.reserve(16 * n);
    if (isLong) work.scope(() => triangulateIn(work, panels, long, a, n, length));
    work.kernels.bidiagonalise(a, n, d, e, reflections, e + 8 * n);
    const diagonals = [viewAt(work, d, n), viewAt(work, e, n), n] as const;
    if (!rotations) return iterateBidiagonal(...diagonals);
    const left = { at: leftAt, row: 8 * n };
    const right = { at: rightAt, row: 8 * length };
    reflectIn(work, panels, left, n, { at: reflections, row: 8 * n }, n, n, "identity");
    reflectAfterFirst(work, panels, right, a, n);
    const logs = [left, right].map((rows) => new Rotations(work, panels, rows, n));
    iterateBidiagonal(...diagonals, logs[0], logs[1]);
    for (const log of logs) log.flush();
    if (isLong) reflectIn(work, panels, right, n, { at: long, row: 8 * length }, n, length, "backward");
  });
  if (!ran) return false;
  if (rotations) copy(x, vectors[1], n * length);
  for (let i = 0; i < n; i++) {
    if (rotations && values[i] < 0) negateRow(rotations, i, n);
    values[i] = Math.abs(values[i]);
  }
  return true;
}
