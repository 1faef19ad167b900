import type { Storage } from "../../protocol/dtype";

/** A matrix inside `data`: its stored rows start at `at`, and are `stride` elements apart. */
export interface Matrix {
  readonly data: Storage;
  readonly at: number;
  readonly stride: number;
  readonly transposed: boolean;
}

export const matrixIn = (data: Storage, at: number, stride: number, transposed = false): Matrix => ({
  data,
  at,
  stride,
  transposed,
});

/** Where element (`row`, `column`) is in `x.data`. */
export function positionIn(x: Matrix, row: number, column: number): number {
  return x.at + (x.transposed ? column * x.stride + row : row * x.stride + column);
}

/** The part of `x` from element (`row`, `column`) on. */
export function partOf(x: Matrix, row: number, column: number): Matrix {
  return matrixIn(x.data, positionIn(x, row, column), x.stride, x.transposed);
}
