// An optimiser's step on the host, from its formulas.
import { type DType, dtypeOfStorage, newStorage, type Storage } from "../protocol/dtype";
import type { StepRule } from "../protocol/verbs";
import { applyFormulas } from "./elementwise";
import { gather, scatterAdd } from "./gather";
import { putRows } from "./table-rows";

/** How many elements of stored rows take a step at a time, so that they are put back while still in the cache. */
export const STORED_BLOCK = 8192;

/** A gradient that holds some `rows` of `width` values and is 0 in the others. Without `rows`, it holds every value. */
export interface StoredRows {
  values: Storage;
  readonly rows: Int32Array | undefined;
  readonly width: number;
}

function stepAll(rule: StepRule, arrays: readonly Storage[], gradient: Storage | number): void {
  const dtype = dtypeOfStorage(arrays[0]) as DType;
  const shape = [arrays[0].length];
  const inputs = [gradient, ...arrays].map((data) =>
    typeof data === "number" ? data : { dtype, shape, data },
  );
  applyFormulas(rule.formulas, dtype, arrays, shape, [...inputs, ...rule.settings]);
}

/** Copies the stored rows of each array to its `part`, and steps them there. */
function stepCopies(
  rule: StepRule,
  arrays: readonly Storage[],
  parts: readonly Storage[],
  values: Storage,
  rows: Int32Array,
  width: number,
): void {
  for (let i = 0; i < arrays.length; i++) gather(parts[i], arrays[i], rows, 1, 0, width);
  stepAll(rule, parts, values);
}

/**
 * Steps `arrays`, which are a parameter and its moments, in place. A gradient is never made dense, and the rows that
 * move get the bits that its dense form would give them. `spare` arrays in the moments' heap, one for each of `arrays`
 * and `STORED_BLOCK` long, save copying stored rows twice.
 */
export function optimiserStep(
  rule: StepRule,
  arrays: readonly Storage[],
  { values, rows, width }: StoredRows,
  spare?: readonly Storage[],
): void {
  const buffers = (length: number) =>
    arrays.map((x) => newStorage("step", dtypeOfStorage(x) as DType, length));
  if (!rows) stepAll(rule, arrays, values);
  else if (rule.scale !== undefined) scatterAdd(arrays[0], values, rows, 1, 0, width, rule.scale);
  else if (!rule.storedRowsOnly) {
    const parts = buffers(values.length);
    stepCopies(rule, arrays, parts, values, rows, width);
    stepAll(rule, arrays, 0);
    for (let i = 0; i < arrays.length; i++) putRows(arrays[i], parts[i], rows, width);
  } else {
    const count = Math.max(Math.floor(STORED_BLOCK / width), 1);
    const scratch = spare && width <= STORED_BLOCK ? spare : buffers(Math.min(count * width, values.length));
    for (let first = 0; first < rows.length; first += count) {
      const some = rows.subarray(first, first + count);
      const parts = scratch.map((part) => part.subarray(0, some.length * width));
      stepCopies(rule, arrays, parts, values.subarray(first * width, (first + count) * width), some, width);
      for (let i = 0; i < arrays.length; i++) putRows(arrays[i], parts[i], some, width);
    }
  }
}
