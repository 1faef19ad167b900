import {
  add,
  astype,
  type DType,
  dense,
  diagonal,
  type HostArray,
  lower,
  type Operand,
  rand,
  rowSparse,
  sparse,
  symmetric,
  toDense,
  transpose,
  upper,
} from "@structured-arrays/core";
import { eye, fill, oneElement, ones, zeros } from "@structured-arrays/fill";
import { oneHot } from "@structured-arrays/onehot";
import { sarray } from "@structured-arrays/static";

export function values(x: Operand): number[] {
  return typeof x === "number" ? [x] : [...toDense(x).data];
}

/** Seeded values from 0.5 to 1.5, clear of kinks and poles. */
export function positive(shape: number[], seed = 1) {
  return add(rand(shape, { seed }), 0.5);
}

const list = (length: number, seed: number) => values(positive([length], seed));
const someRows = (n: number, seed: number) =>
  rowSparse({ shape: [n, n], rows: [n - 1, 0], values: list(2 * n, seed) });

/** An n × n float64 array of each kind that can vary, for n from 2. */
export const varying: Record<string, (n: number, seed: number) => HostArray> = {
  dense: (n, seed) => positive([n, n], seed),
  transposed: (n, seed) => transpose(positive([n, n], seed)),
  static: (n, seed) => sarray(list(n * n, seed), [n, n]),
  diagonal: (n, seed) => diagonal(list(n, seed)),
  upper: (n, seed) => upper(positive([n, n], seed)),
  lower: (n, seed) => lower(positive([n, n], seed)),
  symmetric: (n, seed) => symmetric(positive([n, n], seed)),
  sparse: (n, seed) =>
    sparse({ shape: [n, n], rows: [0, 1, n - 1], cols: [n - 1, 1, 0], values: list(3, seed) }),
  rowSparse: someRows,
  columnSparse: (n, seed) => transpose(someRows(n, seed)),
  fill: (n, seed) => fill(list(1, seed)[0], [n, n]),
  zeros: (n) => zeros([n, n]),
  ones: (n) => ones([n, n]),
  eye: (n) => eye(n),
  oneElement: (n, seed) => oneElement(list(1, seed)[0], [seed % n, 1], [n, n]),
};

export const everyKind: typeof varying = {
  ...varying,
  oneHot: (n, seed) =>
    oneHot(
      Array.from({ length: n }, (_, i) => (i * i + seed) % n),
      n,
    ),
};

export function retyped(x: HostArray, dtype: DType): HostArray {
  return x.dtype === "bool" ? x : astype(x, dtype);
}

/** The gradient of `f` in each element of a dense copy of `x`, by central differences. */
export function finiteDifferences(f: (x: HostArray) => Operand, x: HostArray, h = 1e-6): HostArray {
  const at = (i: number, step: number) => {
    const data = Float64Array.from(values(x));
    data[i] += step;
    return values(f(dense(data, x.shape)))[0];
  };
  return dense(
    Float64Array.from(values(x), (_, i) => (at(i, h) - at(i, -h)) / (2 * h)),
    x.shape,
  );
}
