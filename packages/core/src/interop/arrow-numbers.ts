// Arrow vectors of numbers or booleans, and of lists of them, as dense arrays.
import { checkDType, checkValue, type DType, newStorage, type Storage } from "../protocol/dtype";
import { fail } from "../protocol/errors";
import type { Dense } from "../protocol/kinds";
import { sizeOf } from "../protocol/shape";
import { makeDense } from "../protocol/standard";
import { type ArrowChunk, type ArrowVector, BOOL, FLOAT, INT, LISTS } from "./arrow-types";
import { defaultDType, type Elements, toStorage } from "./elements";
import { widenFloat16 } from "./narrow-floats";

const verb = "fromArrow";

/** Some of the result in order: values, or a null list at this depth, whose size may not be known yet. */
type Part = Storage | { readonly axis: number };

export function fromNumbers(vector: ArrowVector, asked: DType | undefined, missingOption?: number): Dense {
  // A list with no fixed size takes the length of its first row.
  const lengths: (number | undefined)[] = [vector.length];
  let leaf = vector.data[0];
  for (; LISTS.includes(leaf.type.typeId); leaf = leaf.children[0]) lengths.push(leaf.type.listSize);
  if (![INT, FLOAT, BOOL].includes(leaf.type.typeId)) {
    fail("dtype", verb, `cannot read ${vector.type}; use numbers, booleans, lists of them or a dictionary`);
  }
  const dtype = checkDType(
    verb,
    asked ?? (leaf.type.typeId === BOOL ? "bool" : defaultDType(leafValues(leaf, 0))),
  );
  const given = missingOption === undefined ? undefined : checkValue(verb, missingOption, dtype);
  const missing = () =>
    given ?? fail("dtype", verb, "the vector has nulls; pass a value for them, such as { missing: 0 }");

  const parts: Part[] = [];
  const collect = (chunk: ArrowChunk, axis: number): void => {
    if (axis === lengths.length) return void parts.push(readLeaf(chunk, dtype, missing));
    const { type, valueOffsets, children, nullCount } = chunk;
    const startOf = (row: number) =>
      type.listSize === undefined ? Number(valueOffsets[row]) : row * type.listSize;
    for (let row = 0, first = 0; row <= chunk.length; row++) {
      if (row < chunk.length && (nullCount === 0 || chunk.getValid(row))) {
        const length = startOf(row + 1) - startOf(row);
        lengths[axis] ??= length;
        if (length !== lengths[axis]) {
          fail(
            "shape",
            verb,
            `the lists are ragged: one has ${lengths[axis]} items and another ${length}; pad them`,
          );
        }
        continue;
      }
      if (row > first) collect(children[0].slice(startOf(first), startOf(row) - startOf(first)), axis + 1);
      if (row < chunk.length) parts.push({ axis });
      first = row + 1;
    }
  };
  for (const chunk of vector.data) collect(chunk, 1);

  const shape = lengths.map((length) => length ?? 0);
  if (parts.length === 1 && "length" in parts[0] && parts[0].length === sizeOf(shape))
    return makeDense(dtype, shape, parts[0]);
  const data = newStorage(verb, dtype, sizeOf(shape));
  let at = 0;
  for (const part of parts) {
    const length = "axis" in part ? sizeOf(shape, part.axis) : part.length;
    if ("axis" in part) data.fill(missing(), at, at + length);
    else data.set(part, at);
    at += length;
  }
  if (at !== data.length) fail("format", verb, `the vector holds ${at} values and needs ${data.length}`);
  return makeDense(dtype, shape, data);
}

function readLeaf(chunk: ArrowChunk, dtype: DType, missing: () => number): Storage {
  const values = leafValues(chunk, chunk.length);
  if (chunk.nullCount === 0) return toStorage(verb, values, dtype);
  // What lies under a null is unspecified, so it is cleared before the values are checked.
  const cleared = (values as Storage).slice();
  const zero = typeof cleared[0] === "bigint" ? (0n as unknown as number) : 0;
  const nulls: number[] = [];
  for (let row = 0; row < chunk.length; row++) if (!chunk.getValid(row)) nulls.push(row);
  for (const row of nulls) cleared[row] = zero;
  const storage = toStorage(verb, cleared, dtype);
  for (const row of nulls) storage[row] = missing();
  return storage;
}

function leafValues({ type, values, offset }: ArrowChunk, rows: number): Elements {
  if (type.typeId === BOOL) {
    const bits = values as Uint8Array;
    return new Uint8Array(rows).map((_, row) => (bits[(offset + row) >> 3] >> ((offset + row) & 7)) & 1);
  }
  const numbers = (values as Storage).subarray(0, rows);
  return type.typeId === FLOAT && type.precision === 0 ? widenFloat16(numbers) : numbers;
}
