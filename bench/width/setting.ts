import { type Dense, dense, rand } from "@structured-arrays/core";

export type Floats = Float32Array | Float64Array;

/** One of our calls, and a plain loop over typed arrays that does the same job with no checks. */
export type Case = readonly [name: string, ours: () => unknown, plain: () => unknown];

/** Operands of one size and dtype. Most cases work on an `m × n` matrix. */
export interface Setting {
  readonly m: number;
  readonly n: number;
  readonly dtype: "float32" | "float64";
  floats(length: number): Floats;
  /** Values from 0 to 1. */
  random(...shape: number[]): Dense<Floats>;
  indices(count: number, below: number): Int32Array;
}

export function settingOf(m: number, n: number, dtype: Setting["dtype"]): Setting {
  let seed = 0;
  const floats = (length: number) =>
    dtype === "float32" ? new Float32Array(length) : new Float64Array(length);
  return {
    m,
    n,
    dtype,
    floats,
    random: (...shape) => dense(rand(shape, { seed: ++seed, dtype }).data as Floats, shape),
    indices: (count, below) => new Int32Array(rand([count], { seed: ++seed }).data.map((u) => u * below)),
  };
}
