import {
  checkReadable,
  type DenseData,
  fail,
  isList,
  newStorage,
  strict,
} from "@structured-arrays/core/protocol";
import { withClassAxis } from "./array";
import { type Classes, classesOf } from "./classes";
import { type Flat, flatten, show } from "./input";
import type { AxisOption } from "./one-hot";
import type { OneHot } from "./types";

/** One label, or lists of them nested to any depth. The outermost list may be any iterable. */
export type LabelValues<L> = L | Iterable<LabelValues<L>> | (number extends L ? DenseData : never);

/** The type of a label that is not narrowed to the literals of one list. */
export type Widened<L> = L extends string
  ? string
  : L extends number
    ? number
    : L extends boolean
      ? boolean
      : L extends bigint
        ? bigint
        : L;

export interface OneHotBatchOptions<L> extends AxisOption {
  /** The label to use for a value that is not among the labels. Without it, such a value is a `label` error. */
  readonly default?: L | undefined;
  /** A value that stands for padding. It gives a row with no class. */
  readonly ignore?: Widened<L> | null | undefined;
}

function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** Refuses all but a collection. A string is one label, so it is none. */
export function checkIterable<L>(verb: string, name: string, values: Iterable<L>): Iterable<L> {
  if (isIterable(values)) return values;
  return fail("label", verb, `the ${name} are ${show(values)}; use a list, such as [...text] for characters`);
}

export function listOfLabels<L>(verb: string, labels: Iterable<L>): ArrayLike<L> {
  return (isList(labels) ? labels : [...checkIterable(verb, "labels", labels)]) as ArrayLike<L>;
}

/** As `flatten`, for any iterable too. A label stays whole, even if it is a list. */
function readValues(verb: string, values: unknown, classes: Classes): Flat {
  if (classes.has(values)) return { shape: [], data: [values] };
  const list = isIterable(values) && !isList(values) && !("shape" in values) ? [...values] : values;
  return isList(list) && classes.has(list[0]) ? { shape: [list.length], data: list } : flatten(verb, list);
}

/** `unknown` is the class of a value that has none: −1 for no class, or `undefined` to refuse it. */
export function encodeLabels(
  verb: string,
  values: unknown,
  classes: Classes,
  depth: number,
  unknown: number | undefined,
  axis: number | undefined,
): OneHot {
  const { shape, data } = readValues(verb, values, classes);
  const classOfUnknown = (i: number): number => {
    if (typeof data[i] === "object") checkReadable(verb, Object(data[i]));
    if (isList(data[i])) fail("shape", verb, "the lists are ragged; pad them");
    return (
      unknown ??
      fail(
        "label",
        verb,
        `${show(data[i])}${shape.length ? ` at position ${i}` : ""} is not among the ${depth} labels`,
      )
    );
  };
  const indices = newStorage(verb, "int32", data.length);
  for (let i = 0; i < indices.length; i++) indices[i] = classes.get(data[i]) ?? classOfUnknown(i);
  return withClassAxis(verb, shape, depth, indices, axis);
}

/**
 * Encodes each value as a row with a 1 at its place among `labels`, at the cost of one hash lookup. Labels are
 * of any type and compare as the keys of a `Map` do, dates by their time; of equal labels the first wins. The values
 * are one label, an iterable, nested lists or a dense array. A string is one label, never a list of characters.
 * @example
 * toArray(oneHotBatch(["b", "a"], ["a", "b", "c"])); // => [[0, 1, 0], [1, 0, 0]]
 * oneHotBatch(["z"], ["a", "other"], { default: "other" }).indices; // => [1]
 * oneHotBatch(["z"], ["a", "b"]); // throws "oneHotBatch: \"z\" at position 0 is not among the 2 labels"
 */
export const oneHotBatch = /* @__PURE__ */ strict(
  "oneHotBatch(values, labels, { default, ignore, axis })",
  <L>(
    values: LabelValues<Widened<NoInfer<L>> | null>,
    labels: Iterable<L>,
    options?: OneHotBatchOptions<NoInfer<L>>,
  ): OneHot => {
    const verb = "oneHotBatch";
    const list = listOfLabels(verb, labels);
    const classes = classesOf(verb, list);
    const fallback = classes.get(options?.default);
    if (options?.default !== undefined && fallback === undefined)
      fail("label", verb, `the default, ${show(options.default)}, is not among the labels`);
    if (options?.ignore !== undefined) classes.set(options.ignore, -1);
    return encodeLabels(verb, values, classes, list.length, fallback, options?.axis);
  },
);
