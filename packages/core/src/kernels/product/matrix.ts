import type { Storage } from "../../protocol/dtype";
import { transfer } from "../transfer";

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

/** Copies `rows` rows of `width` elements. Each side gives where they start and how far apart they are. */
export function copyRows(
  out: Storage,
  to: number,
  outRow: number,
  x: Storage,
  from: number,
  xRow: number,
  rows: number,
  width: number,
): void {
  if (outRow === width && xRow === width) transfer(out, to, x, from, rows * width);
  else for (let i = 0; i < rows; i++) transfer(out, to + i * outRow, x, from + i * xRow, width);
}
