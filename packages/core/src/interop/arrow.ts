import {
  checkDType,
  checkValue,
  type DType,
  type DTypeOption,
  newStorage,
  type Storage,
} from "../protocol/dtype";
import { fail } from "../protocol/errors";
import type { Family } from "../protocol/family";
import type { HostArray } from "../protocol/kinds";
import type { OneHotFields } from "../protocol/layouts";
import { sizeOf } from "../protocol/shape";
import { makeDense } from "../protocol/standard";
import { ArrowClasses } from "./arrow-dictionary";
import {
  type ArrowChunk,
  type ArrowVector,
  BOOL,
  DICTIONARY,
  FIXED_SIZE_LIST,
  FLOAT,
  INT,
} from "./arrow-types";
import { defaultDType, type Elements, toStorage } from "./elements";
import { expectSource } from "./layout";
import { widenFloat16 } from "./narrow-floats";

export interface ArrowOptions extends DTypeOption {
  /** Of a dictionary vector: the classes, in order, so that two columns or files number them alike. */
  readonly labels?: readonly unknown[];
  /** Of a dictionary vector: `oneHotFamily`, which gives the result the one-hot methods and shortcuts. */
  readonly family?: Family;
  /** Of a numeric vector: the value for its nulls, which are otherwise an error. */
  readonly missing?: number;
}

/**
 * An Arrow vector as an array. A dictionary vector becomes a one-hot `[length, classes]`, whose classes are
 * `arrowLabels(vector)` and where a null has no class; that costs one integer a row. Numbers and booleans become a
 * dense vector and fixed-size lists of them a matrix, over the same memory if there is one chunk of one of our dtypes.
 * @example
 * import { arrowLabels, fromArrow } from "@structured-arrays/core/interop";
 * import { vectorFromArray } from "apache-arrow";
 * const column = vectorFromArray(["cat", "dog", null, "cat"]);
 * toArray(fromArrow(column)); // => [[1, 0], [0, 1], [0, 0], [1, 0]]
 * arrowLabels(column); // => ["cat", "dog"]
 */
export function fromArrow(vector: ArrowVector, options: ArrowOptions = {}): HostArray {
  checkVector("fromArrow", vector);
  if (vector.type.typeId !== DICTIONARY) return fromNumbers(vector, options);
  const classes = new ArrowClasses(options.labels);
  const indices = classes.encode(vector);
  const shape = [vector.length, classes.labels.length];
  const fields: OneHotFields & HostArray = { kind: "oneHot", dtype: "bool", shape, axis: 1, indices };
  if (!options.family) return fields;
  return (
    options.family.rebuild?.(fields) ??
    fail("dtype", "fromArrow", "family makes no one-hot arrays; pass oneHotFamily")
  );
}

/** The labels of a dictionary vector in the order of `fromArrow`'s classes: each once, as its dictionaries list them. */
export function arrowLabels<Label>(vector: ArrowVector<Label>): NonNullable<Label>[] {
  checkVector("arrowLabels", vector);
  if (vector.type.typeId !== DICTIONARY)
    fail("dtype", "arrowLabels", `${vector.type} is not a dictionary type`);
  const classes = new ArrowClasses();
  for (const chunk of vector.data) classes.readDictionary(chunk);
  return classes.labels as NonNullable<Label>[];
}

function checkVector(verb: string, vector: ArrowVector): void {
  expectSource(
    verb,
    vector?.type && Array.isArray(vector.data),
    "an Arrow Vector; take a table's column with getChild",
  );
}

function fromNumbers(vector: ArrowVector, options: ArrowOptions): HostArray {
  const shape = [vector.length];
  let leaf = vector.data[0];
  for (; leaf.type.typeId === FIXED_SIZE_LIST; leaf = leaf.children[0])
    shape.push(leaf.type.listSize as number);
  if (![INT, FLOAT, BOOL].includes(leaf.type.typeId)) {
    fail(
      "dtype",
      "fromArrow",
      `cannot read ${vector.type}; use numbers, booleans, fixed-size lists of them or a dictionary`,
    );
  }
  const natural = leaf.type.typeId === BOOL ? "bool" : defaultDType(leafValues(leaf, 0));
  const dtype = checkDType("fromArrow", options.dtype ?? natural);
  const missing = options.missing === undefined ? undefined : checkValue("fromArrow", options.missing, dtype);
  const parts = vector.data.map((chunk) => readChunk(chunk, chunk.length, dtype, missing));
  if (parts.length === 1) return makeDense(dtype, shape, parts[0]);
  const data = newStorage("fromArrow", dtype, sizeOf(shape));
  let at = 0;
  for (const part of parts) {
    data.set(part, at);
    at += part.length;
  }
  return makeDense(dtype, shape, data);
}

/** The values in the first `rows` of a chunk. `isNull` tells which rows lie under a null of an enclosing list. */
function readChunk(
  chunk: ArrowChunk,
  rows: number,
  dtype: DType,
  missing?: number,
  isNull?: (row: number) => boolean,
): Storage {
  const isMissing = chunk.nullCount > 0 ? (row: number) => !chunk.getValid(row) || !!isNull?.(row) : isNull;
  if (chunk.type.typeId === FIXED_SIZE_LIST) {
    const width = chunk.type.listSize as number;
    return readChunk(
      chunk.children[0],
      rows * width,
      dtype,
      missing,
      isMissing && ((i) => isMissing(Math.floor(i / width))),
    );
  }
  const values = leafValues(chunk, rows);
  if (!isMissing) return toStorage("fromArrow", values, dtype);
  // What lies under a null is unspecified, so it is cleared before the values are checked.
  const cleared = (values as Storage).slice();
  const zero = typeof cleared[0] === "bigint" ? (0n as unknown as number) : 0;
  const nulls: number[] = [];
  for (let row = 0; row < rows; row++) if (isMissing(row)) nulls.push(row);
  for (const row of nulls) cleared[row] = zero;
  const storage = toStorage("fromArrow", cleared, dtype);
  for (const row of nulls) {
    storage[row] =
      missing ??
      fail("dtype", "fromArrow", "the vector has nulls; pass a value for them, such as { missing: 0 }");
  }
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
