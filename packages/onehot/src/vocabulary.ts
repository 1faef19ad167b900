import { type AnyArray, checkOptions, type DenseData, fail } from "@structured-arrays/core/protocol";
import type { OneHot } from "./array";
import { classesOf } from "./classes";
import { flatten, isList, show } from "./input";
import { checkIterable, encodeLabels, type LabelValues, type Widened } from "./labels";
import { type DecodedFrom, decodeScores, type Scores } from "./one-cold";
import type { AxisOption } from "./one-hot";
import { readJSON, type SavedLabel, type VocabularyJSON, writeJSON } from "./vocabulary-json";

/** A list of distinct labels that encodes and decodes with one equality and one policy for unknown values. */
export interface Vocabulary<L> {
  /** The label of each class. */
  readonly labels: readonly L[];
  /** The class that `encode` gives a value, or −1 if it has none. It never throws. */
  indexOf(value: L): number;
  /** One value, an iterable or nested lists as a one-hot array, whose `indices` are the classes. */
  encode(values: LabelValues<L>, options?: AxisOption): OneHot;
  /** The label of the largest value in each row, as `oneCold` gives it. */
  decode<X extends Scores | AnyArray>(x: X, options?: AxisOption): DecodedFrom<X, L>;
  /** What `vocabularyFromJSON` reads. Labels that are objects or symbols have no such form: they are a `format` error. */
  toJSON(): VocabularyJSON;
}

export interface VocabularyOptions<L> {
  /** Leaves out the values that occur less often than this. */
  readonly minCount?: number | undefined;
  /** The most labels to keep, the one for unknown values included. */
  readonly maxSize?: number | undefined;
  /**
   * What `encode` does with a value that is not a label. `"error"`, the default, throws `label`; `"ignore"` gives
   * a row with no class. Anything else, such as `"<unk>"`, becomes the label of class 0 and takes such values.
   */
  readonly unknown?: "error" | "ignore" | L | undefined;
}

/** `unknown` is the class of an unknown value: −1 for none, or `undefined` to refuse it. */
function makeVocabulary<L>(verb: string, labels: readonly L[], unknown: number | undefined): Vocabulary<L> {
  const classes = classesOf(verb, labels);
  return {
    labels: Object.freeze(labels.slice()),
    indexOf: (value) => classes.get(value) ?? unknown ?? -1,
    encode: (values, options) =>
      encodeLabels("encode", values, classes, labels.length, unknown, options?.axis),
    decode: (x, options) => decodeScores("decode", x, labels, options) as DecodedFrom<typeof x, L>,
    toJSON: () => writeJSON(labels, unknown),
  };
}

/** How often each value occurs, in order of first appearance. Lists among the values are counted through. */
function count(values: Iterable<unknown>, counts: Map<unknown, number>): void {
  for (const value of values) {
    if (isList(value)) count(value as unknown[], counts);
    else counts.set(value, (counts.get(value) ?? 0) + 1);
  }
}

/**
 * Collects the distinct values, most frequent first and ties in order of appearance. The values are any iterable,
 * read once, and may be lists of any lengths, such as tokenised documents. They compare as the keys of a `Map` do.
 * @example
 * const words = vocabulary("to be or not to be".split(" "), { minCount: 2, unknown: "?" });
 * words.labels; // => ["?", "to", "be"]
 * words.decode(words.encode(["be", "quick"])); // => ["be", "?"]
 */
export function vocabulary<L>(
  values: Iterable<readonly L[]>,
  options?: VocabularyOptions<Widened<NoInfer<L>>>,
): Vocabulary<Widened<L>>;
export function vocabulary<L>(
  values: Iterable<L>,
  options?: VocabularyOptions<Widened<NoInfer<L>>>,
): Vocabulary<Widened<L>>;
export function vocabulary(values: DenseData, options?: VocabularyOptions<number>): Vocabulary<number>;
export function vocabulary(
  values: Iterable<unknown> | DenseData,
  options: VocabularyOptions<unknown> = {},
): Vocabulary<unknown> | Vocabulary<number> {
  const verb = "vocabulary";
  const { minCount = 1, maxSize = Infinity, unknown = "error" } = checkOptions(verb, options);
  const reserved = unknown === "error" || unknown === "ignore" ? [] : [unknown];
  if (typeof minCount !== "number" || !(minCount >= 0))
    fail("bounds", verb, `minCount is ${show(minCount)}; use a number from 0`);
  if (Math.floor(maxSize) !== maxSize || maxSize < reserved.length)
    fail("bounds", verb, `maxSize is ${show(maxSize)}; use an integer from ${reserved.length}`);
  const counts = new Map<unknown, number>();
  const isArray = (values as DenseData | undefined)?.shape;
  count(
    isArray
      ? (flatten(verb, values).data as number[])
      : checkIterable(verb, "values", values as Iterable<unknown>),
    counts,
  );
  if (reserved.length) counts.delete(unknown);
  const frequent = [...counts].filter(([, times]) => times >= minCount).sort((a, b) => b[1] - a[1]);
  const labels = [...reserved, ...frequent.map(([label]) => label)].slice(0, maxSize);
  return makeVocabulary(verb, labels, reserved.length ? 0 : unknown === "ignore" ? -1 : undefined);
}

/**
 * The vocabulary that `toJSON` saved, from that object or its JSON text. Anything else is a `format` error.
 * @example
 * const text = JSON.stringify(vocabulary(["a", "b", "b"]));
 * vocabularyFromJSON(text).labels; // => ["b", "a"]
 */
export function vocabularyFromJSON<L extends SavedLabel = string>(json: unknown): Vocabulary<L> {
  const { labels, unknown } = readJSON(json);
  return makeVocabulary("vocabularyFromJSON", labels as L[], unknown);
}
