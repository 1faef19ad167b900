import { random } from "./random";

export type Operation = "mul" | "inv" | "solve";

/** `items` problems, packed row-major. Each `a` is n×n; each `b`, like each result, has n rows. */
export interface SmallJob {
  readonly operation: Operation;
  readonly n: number;
  /** The columns of `b`: one for `solve`. */
  readonly columns: number;
  readonly items: number;
  readonly a: Float32Array<ArrayBuffer>;
  readonly b: Float32Array<ArrayBuffer>;
}

export function smallJob(operation: Operation, n: number, items: number): SmallJob {
  const { floats } = random();
  const columns = operation === "solve" ? 1 : n;
  const a = floats(items * n * n);
  // A dominant diagonal keeps every inverse accurate in float32.
  for (let row = 0; row < items * n; row++) a[row * n + (row % n)] += n + 1;
  return { operation, n, columns, items, a, b: floats(items * n * columns) };
}
