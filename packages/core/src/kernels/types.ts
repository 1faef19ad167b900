import type { Storage } from "../protocol/dtype";

export const FLOAT32 = 0;
export const FLOAT64 = 1;
export const INT32 = 2;
export const BOOL = 3;

/** A storage type as a number, which picks a WebAssembly kernel or a copy of a loop. */
export function typeIndex(x: Storage): number {
  const tag = x[Symbol.toStringTag];
  return tag === "Float32Array"
    ? FLOAT32
    : tag === "Float64Array"
      ? FLOAT64
      : tag === "Int32Array"
        ? INT32
        : BOOL;
}

/** An operand that may be one number for all elements. */
export type Values = Storage | number;
