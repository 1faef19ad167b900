import { type Vocabulary, vocabulary } from "@structured-arrays/onehot";
import { tokenise } from "./words";

export const UNKNOWN = "<unk>";
const MIN_WORDS = 100;
/** This bounds memory. A word that first appears after so many others is rare, and counts as unknown. */
const MAX_DISTINCT = 2_000_000;
/** A saved vocabulary must cover this much of what a new one would. */
const MIN_FIT = 2 / 3;

export interface Corpus {
  readonly words: Vocabulary<string>;
  /** The class of each word in the first nine tenths of the text, and in the last tenth. */
  readonly training: Int32Array;
  readonly heldOut: Int32Array;
}

/** A text as its distinct words and a number for each word read, which takes far less memory than strings. */
function numberWords(text: string): { distinct: string[]; numbers: Int32Array } {
  const seen = new Map([[UNKNOWN, 0]]);
  let numbers = new Int32Array(1024);
  let length = 0;
  for (const word of tokenise(text)) {
    if (length === numbers.length) {
      const full = numbers;
      numbers = new Int32Array(2 * length);
      numbers.set(full);
    }
    let number = seen.get(word);
    if (number === undefined && seen.size < MAX_DISTINCT) {
      number = seen.size;
      seen.set(word, number);
    }
    numbers[length++] = number ?? 0;
  }
  return { distinct: [...seen.keys()], numbers: numbers.subarray(0, length) };
}

/** The share of these words that the vocabulary has. Class 0 stands for all the others. */
export function knownShare(ids: Int32Array): number {
  return ids.reduce((count, id) => count + Math.sign(id), 0) / ids.length;
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** Splits and encodes a text, with the vocabulary of a saved model or with its own commonest training words. */
export function corpusOf(text: string, classes: number, context: number, saved?: Vocabulary<string>): Corpus {
  const { distinct, numbers } = numberWords(text);
  const needed = Math.max(MIN_WORDS, 10 * (context + 1));
  if (numbers.length === 0) throw new Error("the text is empty");
  if (numbers.length < needed) {
    throw new Error(`the text is too short: it has ${numbers.length} words, and training needs ${needed}`);
  }
  const split = numbers.length - Math.floor(numbers.length / 10);
  function* trainingWords() {
    for (let i = 0; i < split; i++) yield distinct[numbers[i]];
  }
  function encode(words: Vocabulary<string>): Corpus {
    const classOf = words.encode(distinct).indices;
    const ids = numbers.map((number) => classOf[number]);
    return { words, training: ids.subarray(0, split), heldOut: ids.subarray(split) };
  }
  const fresh = encode(vocabulary(trainingWords(), { maxSize: classes, unknown: UNKNOWN }));
  if (!saved) return fresh;

  // On a text of unknown words, a model would learn only to answer "unknown", and forget what it knew.
  const resumed = encode(saved);
  const [known, possible] = [knownShare(resumed.training), knownShare(fresh.training)];
  if (known >= MIN_FIT * possible) return resumed;
  throw new Error(
    `the saved model knows only ${percent(known)} of the words in this text, and a new one would know ` +
      `${percent(possible)}; name the text that it was trained on, or leave out --resume`,
  );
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

/** Advice for a model that does well on its training text and worse than the baseline on the rest, or "". */
export function overfittingAdvice(training: number, heldOut: number, baseline: number): string {
  return heldOut > baseline && training < 0.75 * baseline
    ? "The model is memorising this text: it does well on the words that it trains on, and worse than " +
        "the unigram baseline on the rest. Use a longer text, or fewer steps."
    : "";
}
