import type { DTypeOption } from "../protocol/dtype";
import { fail } from "../protocol/errors";
import type { Family } from "../protocol/family";
import type { HostArray } from "../protocol/kinds";
import type { OneHotFields } from "../protocol/layouts";
import { strict } from "../protocol/options";
import { ArrowClasses } from "./arrow-dictionary";
import { fromNumbers } from "./arrow-numbers";
import { type ArrowVector, DICTIONARY } from "./arrow-types";
import { expectSource } from "./layout";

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
 * dense vector and lists of equal length a matrix, over the same memory if there is one chunk of one of our dtypes.
 * @example
 * import { arrowLabels, fromArrow } from "@structured-arrays/core/interop";
 * import { vectorFromArray } from "apache-arrow";
 * const column = vectorFromArray(["cat", "dog", null, "cat"]);
 * toArray(fromArrow(column)); // => [[1, 0], [0, 1], [0, 0], [1, 0]]
 * arrowLabels(column); // => ["cat", "dog"]
 */
export const fromArrow = /* @__PURE__ */ strict(
  "fromArrow(vector, { dtype, missing, labels, family })",
  (vector: ArrowVector, options: ArrowOptions = {}): HostArray => {
    checkVector("fromArrow", vector);
    if (vector.type.typeId !== DICTIONARY) {
      if (options.labels) fail("dtype", "fromArrow", `labels need a dictionary vector, not ${vector.type}`);
      return fromNumbers(vector, options.dtype, options.missing);
    }
    if ((options.dtype ?? "bool") !== "bool") {
      fail(
        "dtype",
        "fromArrow",
        `a dictionary gives a one-hot array of bool; use astype for ${options.dtype}`,
      );
    }
    const classes = new ArrowClasses(options.labels);
    const indices = classes.encode(vector);
    const shape = [vector.length, classes.labels.length];
    const fields: OneHotFields & HostArray = { kind: "oneHot", dtype: "bool", shape, axis: 1, indices };
    if (!options.family) return fields;
    return (
      options.family.rebuild?.(fields) ??
      fail("dtype", "fromArrow", "family makes no one-hot arrays; pass oneHotFamily")
    );
  },
);

/**
 * The labels of a dictionary vector in the order of `fromArrow`'s classes: each once, as its dictionaries list them.
 * @example
 * import { arrowLabels } from "@structured-arrays/core/interop";
 * import { vectorFromArray } from "apache-arrow";
 * arrowLabels(vectorFromArray(["dog", "cat", "dog"])); // => ["dog", "cat"]
 */
export const arrowLabels = /* @__PURE__ */ strict(
  "arrowLabels(vector)",
  <Label>(vector: ArrowVector<Label>): NonNullable<Label>[] => {
    checkVector("arrowLabels", vector);
    if (vector.type.typeId !== DICTIONARY)
      fail("dtype", "arrowLabels", `${vector.type} is not a dictionary type`);
    const classes = new ArrowClasses();
    for (const chunk of vector.data) classes.readDictionary(chunk);
    return classes.labels as NonNullable<Label>[];
  },
);

function checkVector(verb: string, vector: ArrowVector): void {
  expectSource(
    verb,
    vector?.type && Array.isArray(vector.data),
    "an Arrow Vector; take a table's column with getChild",
  );
}
