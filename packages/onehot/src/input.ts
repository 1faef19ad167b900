import {
  type AnyArray,
  checkDenseData,
  checkReadable,
  checkStorable,
  type Dense,
  fail,
  isList,
  newStorage,
  type PrintableArray,
  type Shape,
  showList,
  sizeOf,
  timeOf,
} from "@structured-arrays/core/protocol";

/** A value, or lists of them nested to any depth. */
export type Nested<T> = T | readonly Nested<T>[];

/** A caller's values in row-major order. They may be the caller's own list. */
export interface Flat {
  readonly shape: Shape;
  readonly data: ArrayLike<unknown>;
}

/** A value as messages show it. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 80));
  if (timeOf(value) !== undefined) return `the date ${(value as Date).toJSON()}`;
  if (Object(value) === value) return isList(value) ? "a list" : "an object";
  return String(value) + (typeof value === "bigint" ? "n" : "");
}

function readArray(verb: string, x: AnyArray): Flat {
  checkReadable(verb, x);
  if (x.kind === "dense" || !("stored" in x)) return checkDenseData(verb, x as Dense);
  const data = newStorage(verb, x.dtype, sizeOf(x.shape)).map((_, i) => (x as PrintableArray).stored(i) ?? 0);
  return { shape: x.shape, data };
}

/** Reads one value, nested lists or an array. The first value sets the rank, so a deeper list comes back as a value. */
export function flatten(verb: string, values: unknown): Flat {
  if ((values as AnyArray | undefined)?.shape) return readArray(verb, values as AnyArray);
  if (!isList(values)) return { shape: [], data: [values] };
  let data = values;
  const shape = [data.length];
  while (isList(data[0])) {
    const lists = data;
    const { length } = data[0];
    const next: unknown[] = new Array(checkStorable(verb, lists.length * length));
    for (let i = 0; i < lists.length; i++) {
      const list = lists[i];
      if (!isList(list) || list.length !== length || shape.length > 32)
        fail("shape", verb, `the lists under ${showList(shape)} are ragged; pad them`);
      for (let j = 0; j < length; j++) next[i * length + j] = list[j];
    }
    shape.push(length);
    data = next;
  }
  return { shape, data };
}
