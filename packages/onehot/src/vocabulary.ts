import {
  type AnyArray,
  ascendingOrder,
  type DenseData,
  fail,
  isList,
  strict,
} from "@structured-arrays/core/protocol";
import { classesOf } from "./classes";
import { flatten, type Nested, show } from "./input";
import { checkIterable, encodeLabels, type LabelValues, type Widened } from "./labels";
import { type Decoded, type DecodedFrom, decodeScores, type Scores } from "./one-cold";
import type { AxisOption } from "./one-hot";
import type { OneHot } from "./types";
import { readJSON, type SavedLabel, type VocabularyJSON, writeJSON } from "./vocabulary-json";

/**
 * A list of distinct labels that encodes and decodes with one equality and one policy for unknown values. `None` is
 * `undefined` where that policy gives rows with no class.
 */
export interface Vocabulary<L, None extends undefined = never> {
  /** The label of each class. */
  readonly labels: readonly L[];
  /** The class that `encode` gives a value, or −1 if it has none. It never throws. */
  indexOf(value: L): number;
  /** One value, an iterable or nested lists as a one-hot array, whose `indices` are the classes. */
  encode(values: LabelValues<L>, options?: AxisOption): OneHot;
  /** The label of the largest value in each row, as `oneCold` gives it. With `unknown: "ignore"`, a row of zeros has none. */
  decode<X extends Nested<ArrayLike<number>>>(x: X, options?: AxisOption): DecodedFrom<X, L>;
  /** An array's type does not tell its rank, so the result has the type that is asked for: by default a matrix's list. */
  decode<Labels extends Decoded<L> = (L | None)[]>(x: Scores | AnyArray, options?: AxisOption): Labels;
  /** What `vocabularyFromJSON` reads. Symbols, and objects other than dates, have no such form: they are a `format` error. */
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

/** `undefined` if the policy for unknown values is `"ignore"`. */
type NoneFor<Policy> = Policy extends "ignore" ? undefined : never;

/** `unknown` is the class of an unknown value: −1 for none, or `undefined` to refuse it. */
function makeVocabulary<L>(verb: string, labels: readonly L[], unknown: number | undefined): Vocabulary<L> {
  const classes = classesOf(verb, labels);
  if (classes.size < labels.length) fail("format", verb, "a label occurs twice");
  const encode = (values: unknown, options?: AxisOption) =>
    encodeLabels("encode", values, classes, labels.length, unknown, options?.axis);
  const decode = (x: Scores | AnyArray, options?: AxisOption) =>
    decodeScores("decode", x, labels, options, unknown === -1);
  return {
    labels: Object.freeze(labels.slice()),
    indexOf: strict("indexOf(value)", (value: L) => classes.get(value) ?? unknown ?? -1),
    encode: strict("encode(values, { axis })", encode),
    decode: strict("decode(x, { axis })", decode) as Vocabulary<L>["decode"],
    toJSON: () => writeJSON(labels, unknown),
  };
}

/** The distinct values but `except` that occur often enough, most frequent first. Lists among them are counted through. */
function byFrequency(
  verb: string,
  values: Iterable<unknown>,
  minCount: number,
  except: unknown[],
): unknown[] {
  const classes = classesOf(verb, except);
  const labels = except.slice();
  const counts = except.map(() => 0);
  const count = (list: Iterable<unknown>) => {
    for (const value of list) {
      const index = classes.get(value);
      if (index !== undefined) counts[index]++;
      else if (isList(value)) count(value as unknown[]);
      else {
        classes.set(value, labels.push(value) - 1);
        counts.push(1);
      }
    }
  };
  count(values);
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  const order = ascendingOrder(counts.map((times) => most - times)) ?? counts.keys();
  const frequent: unknown[] = [];
  for (const i of order) if (i >= except.length && counts[i] >= minCount) frequent.push(labels[i]);
  return frequent;
}

function uncheckedVocabulary<L, const Policy = unknown>(
  values: Iterable<readonly L[]>,
  options?: VocabularyOptions<Widened<NoInfer<L>>> & { readonly unknown?: Policy },
): Vocabulary<Widened<L>, NoneFor<Policy>>;
function uncheckedVocabulary<L, const Policy = unknown>(
  values: Iterable<L>,
  options?: VocabularyOptions<Widened<NoInfer<L>>> & { readonly unknown?: Policy },
): Vocabulary<Widened<L>, NoneFor<Policy>>;
function uncheckedVocabulary<const Policy = unknown>(
  values: DenseData,
  options?: VocabularyOptions<number> & { readonly unknown?: Policy },
): Vocabulary<number, NoneFor<Policy>>;
function uncheckedVocabulary(
  values: Iterable<unknown> | DenseData,
  options: VocabularyOptions<unknown> = {},
): Vocabulary<unknown> | Vocabulary<number> {
  const verb = "vocabulary";
  const { minCount = 1, maxSize = Infinity, unknown = "error" } = options;
  const reserved: unknown[] = unknown === "error" || unknown === "ignore" ? [] : [unknown];
  if (typeof minCount !== "number" || !(minCount >= 0))
    fail("bounds", verb, `minCount is ${show(minCount)}; use a number from 0`);
  if (Math.floor(maxSize) !== maxSize || maxSize < reserved.length)
    fail("bounds", verb, `maxSize is ${show(maxSize)}; use an integer from ${reserved.length}`);
  const isArray = (values as DenseData | undefined)?.shape;
  const list = isArray
    ? (flatten(verb, values).data as number[])
    : checkIterable(verb, "values", values as Iterable<unknown>);
  const labels = reserved.concat(byFrequency(verb, list, minCount, reserved)).slice(0, maxSize);
  return makeVocabulary(verb, labels, reserved.length ? 0 : unknown === "ignore" ? -1 : undefined);
}

/**
 * Collects the distinct values, most frequent first and ties in order of appearance. The values are any iterable,
 * read once, and may be lists of any lengths, such as tokenised documents. They compare as the keys of a `Map` do,
 * and dates by their time.
 * @example
 * const words = vocabulary("to be or not to be".split(" "), { minCount: 2, unknown: "?" });
 * words.labels; // => ["?", "to", "be"]
 * words.decode(words.encode(["be", "quick"])); // => ["be", "?"]
 */
export const vocabulary = /* @__PURE__ */ strict(
  "vocabulary(values, { minCount, maxSize, unknown })",
  uncheckedVocabulary,
);

/**
 * The vocabulary that `toJSON` saved, from that object or its JSON text. Anything else is a `format` error.
 * @example
 * const text = JSON.stringify(vocabulary(["a", "b", "b"]));
 * vocabularyFromJSON(text).labels; // => ["b", "a"]
 */
export const vocabularyFromJSON = /* @__PURE__ */ strict(
  "vocabularyFromJSON(json)",
  <L extends SavedLabel = string>(json: unknown): Vocabulary<L> => {
    const { labels, unknown } = readJSON(json);
    return makeVocabulary("vocabularyFromJSON", labels as L[], unknown);
  },
);
