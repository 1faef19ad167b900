import { type DType, fail } from "@structured-arrays/core/protocol";

export { copy, writeIdentity, writeTranspose } from "../../core/src/linalg/dense/elements";

/** Plain arrays live on the JavaScript heap, and a full heap ends the process instead of throwing. */
const MAX_ELEMENTS = 16777216;
const KEPT_ELEMENTS = 16384;

/** Only ever sliced. It starts with a fraction so that engines store it, and its slices, as raw doubles. */
const template = [0.5];

/**
 * Room for `size` elements, not zeroed. Every kernel gets its arrays from here, so it only ever sees packed
 * doubles; `new Array(size)` would have holes to check for, and `[1, 2]` would be stored as integers.
 */
export function newData(verb: string, size: number): number[] {
  if (size === 3) return [0.5, 0, 0];
  if (size === 4) return [0.5, 0, 0, 0];
  if (size === 9) return [0.5, 0, 0, 0, 0, 0, 0, 0, 0];
  if (size === 16) return [0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  return size === 2 ? [0.5, 0] : sliceTemplate(verb, size);
}

export function checkLength(verb: string, size: number): void {
  if (size > MAX_ELEMENTS) fail("limit", verb, `cannot store ${size} elements in a static array; use dense`);
}

function sliceTemplate(verb: string, size: number): number[] {
  checkLength(verb, size);
  const source = size > KEPT_ELEMENTS ? [0.5] : template;
  while (source.length < size) source.push(0);
  return source.slice(0, size);
}

/** Gives room for at least `size` numbers, which holds until the next request. */
export type Workspace = (size: number) => number[];

/** Memory that a kernel reuses from call to call, so that it allocates nothing. Large requests are not kept. */
export function createWorkspace(): Workspace {
  let kept = [0.5];
  return (size) => {
    if (size <= kept.length) return kept;
    const data = sliceTemplate("static", size);
    if (size <= KEPT_ELEMENTS) kept = data;
    return data;
  };
}

export function roundToFloat32(data: number[]): void {
  for (let i = 0; i < data.length; i++) data[i] = Math.fround(data[i]);
}

/** A product for a result of this dtype: `int32` wraps, where a float64 product would lose the low bits. */
export function times(x: number, y: number, dtype: DType): number {
  return dtype === "int32" ? Math.imul(x, y) : x * y;
}
