// Sparse inputs in the forms that data arrives in: a matrix as its entries, and bags as lists.
import { type Sparse, sparse } from "@structured-arrays/core";
import type { Random } from "./random";
import { type Tensor, vector } from "./tensor";
import { several } from "./workload";

type Integers = Tensor<Int32Array<ArrayBuffer>>;

/** An n×n matrix. Entries at one position add up. */
export interface Entries {
  n: number;
  rows: Integers;
  cols: Integers;
  values: Tensor;
}

export const toSparse = ({ n, rows, cols, values }: Entries): Sparse =>
  sparse({ shape: [n, n], rows: rows.data, cols: cols.data, values: values.data });

/** Bags of words, end to end. Bag `i` runs from `offsets[i]` to `offsets[i + 1]`. */
export function randomBags(
  { words }: Random,
  sizes: number[],
  vocabulary: number,
): Record<"offsets" | "ids", Integers> {
  const offsets = new Int32Array(sizes.length + 1);
  for (const [i, size] of sizes.entries()) offsets[i + 1] = offsets[i] + size;
  return { offsets: vector(offsets), ids: vector(words(offsets[sizes.length], vocabulary)) };
}

export const toLists = ({ data: offsets }: Integers, { data }: Tensor): number[][] =>
  several(offsets.length - 1, (i) => [...data.subarray(offsets[i], offsets[i + 1])]);
