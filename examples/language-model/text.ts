import { type Vocabulary, vocabulary } from "@structured-arrays/onehot";

export const UNKNOWN = "<unk>";
const MIN_WORDS = 100;

export interface Corpus {
  readonly words: Vocabulary<string>;
  /** The class of each word in the first nine tenths of the text, and in the last tenth. */
  readonly training: Int32Array;
  readonly heldOut: Int32Array;
}

export function decodeText(bytes: Uint8Array): string {
  if (bytes.includes(0)) {
    throw new Error("the file is not UTF-8 text: it holds NUL bytes, as UTF-16 and binary files do");
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("the file is not UTF-8 text; save it as UTF-8");
  }
}

/** Lower-cased words and punctuation, in any script, with or without spaces between words. */
export function tokenise(text: string): string[] {
  const segmenter = new Intl.Segmenter("en", { granularity: "word" });
  // The segmenter takes quadratic time on a long string, so it gets pieces that end at spaces where they can.
  const pieces =
    text
      .toLowerCase()
      .normalize()
      .replace(/[\s\p{Cc}]+/gu, " ")
      .match(/.{1,200}(?: |$)|.{200}/gu) ?? [];
  const segments = pieces.flatMap((piece) => Array.from(segmenter.segment(piece), ({ segment }) => segment));
  return segments.filter((segment) => /[^\s\p{C}]/u.test(segment));
}

/** Splits and encodes a text, with the vocabulary given or with its own commonest training words. */
export function corpusOf(text: string, classes: number, context: number, known?: Vocabulary<string>): Corpus {
  const tokens = tokenise(text);
  const needed = Math.max(MIN_WORDS, 10 * (context + 1));
  if (tokens.length === 0) throw new Error("the text is empty");
  if (tokens.length < needed) {
    throw new Error(`the text is too short: it has ${tokens.length} words, and training needs ${needed}`);
  }
  const split = tokens.length - Math.floor(tokens.length / 10);
  const words = known ?? vocabulary(tokens.slice(0, split), { maxSize: classes, unknown: UNKNOWN });
  const ids = words.encode(tokens).indices;
  return { words, training: ids.subarray(0, split), heldOut: ids.subarray(split) };
}

/** The held-out loss of guessing by word frequency alone, with one more count for every class. */
export function unigramLoss({ words, training, heldOut }: Corpus, context: number): number {
  const counts = new Float64Array(words.labels.length).fill(1);
  for (const id of training) counts[id]++;
  const targets = heldOut.subarray(context);
  const total = targets.reduce(
    (sum, id) => sum - Math.log(counts[id] / (training.length + counts.length)),
    0,
  );
  return total / targets.length;
}
