import { type Dense, dense, rand, type Storage } from "@structured-arrays/core";

export type Floats = Float32Array | Float64Array;

/** One of our calls, and a plain loop over typed arrays that does the same job with no checks. Only a tiny case may lack the loop. */
export type Case = readonly [name: string, ...calls: (() => unknown)[]];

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

/** A loop over elements is compiled from its text, so that each is a function of its own with the work inlined. */
export function loopOf(expression: string): <S extends Storage>(out: S, a: Storage, b: Storage) => S {
  const body = `for (let i = 0; i < out.length; i++) { const x = a[i], y = b[i]; out[i] = ${expression}; } return out;`;
  return new Function("out", "a", "b", body) as ReturnType<typeof loopOf>;
}
