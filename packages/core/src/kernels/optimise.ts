// An optimiser's step on the host, from its formulas.
import { type DType, dtypeOfStorage, newStorage, type Storage } from "../protocol/dtype";
import type { StepRule } from "../protocol/verbs";
import { applyFormulas, type Input } from "./elementwise";
import { gather, scatterAdd } from "./gather";
import { putRows } from "./table-rows";

/** How many elements of stored rows take a step at a time, so that they are put back while still in the cache. */
const STORED_BLOCK = 32768;

/** A gradient that holds some `rows` of `width` values and is 0 in the others. Without `rows`, it holds every value. */
export interface StoredRows {
  values: Storage;
  readonly rows: Int32Array | undefined;
  readonly width: number;
}

function stepAll(rule: StepRule, arrays: readonly Storage[], gradient: Storage | number): void {
  const dtype = dtypeOfStorage(arrays[0]) as DType;
  const shape = [arrays[0].length];
  const inputs: Input[] = [typeof gradient === "number" ? gradient : { dtype, shape, data: gradient }];
  for (const data of arrays) inputs.push({ dtype, shape, data });
  for (const setting of rule.settings) inputs.push(setting);
  applyFormulas(rule.formulas, dtype, arrays, shape, inputs);
}

/**
 * Steps `arrays`, which are a parameter and its moments, in place. A gradient is never made dense, and the rows that
 * move get the bits that its dense form would give them. Stored rows take their step as copies, which is quickest in
 * `spare` room in the moments' heap, with a part for each array.
 */
export function optimiserStep(
  rule: StepRule,
  arrays: readonly Storage[],
  { values, rows, width }: StoredRows,
  spare?: readonly Storage[],
): void {
  if (!rows) stepAll(rule, arrays, values);
  else if (rule.scale !== undefined) scatterAdd(arrays[0], values, rows, 1, 0, width, rule.scale);
  else {
    const count = Math.max(rule.storedRowsOnly ? Math.floor(STORED_BLOCK / (width || 1)) : rows.length, 1);
    const length = Math.min(count * width, values.length);
    const room =
      spare && length <= spare[0].length
        ? spare
        : arrays.map((x) => newStorage("step", dtypeOfStorage(x) as DType, length));
    for (let first = 0; first === 0 || first < rows.length; first += count) {
      const some = rows.subarray(first, first + count);
      const copies = room.map((part) => part.subarray(0, some.length * width));
      for (let i = 0; i < arrays.length; i++) gather(copies[i], arrays[i], some, 1, 0, width);
      stepAll(rule, copies, values.subarray(first * width, (first + count) * width));
      // If all rows move, this is the only block, and its copies then replace what a gradient of 0 gave.
      if (!rule.storedRowsOnly) stepAll(rule, arrays, 0);
      for (let i = 0; i < arrays.length; i++) putRows(arrays[i], copies[i], some, width);
    }
  }
}
