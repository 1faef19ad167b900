import { dense } from "../../src";

export function matrix(rows: number, columns: number, element: (i: number, j: number) => number) {
  return dense(
    Float64Array.from({ length: rows * columns }, (_, at) => element(Math.floor(at / columns), at % columns)),
    [rows, columns],
  );
}

export const identity = (n: number) => matrix(n, n, (i, j) => +(i === j));
