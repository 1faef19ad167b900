// From bytes to words, and from words back to a sentence.
import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";

const NOT_TEXT = "it is not a plain text file in UTF-8; if it holds text, save it as UTF-8";

/** Reads UTF-8, or UTF-16 that starts with a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    throw error instanceof TypeError ? new Error(NOT_TEXT) : error;
  }
  if (text.includes("\0")) throw new Error(NOT_TEXT);
  return text;
}

/** What lies between spaces, in short pieces, because the segmenter takes quadratic time on a long string. */
const PIECE = /[^\s\p{Cc}]{1,200}/gu;
const MAX_CACHED = 200_000;

/** Lower-cased words and punctuation, in any script, with or without spaces between words. */
export function* tokenise(text: string): Generator<string> {
  const segmenter = new Intl.Segmenter("en", { granularity: "word" });
  // Segmenting is slow, and most pieces come up again and again.
  const cache = new Map<string, string[]>();
  for (const [piece] of text.matchAll(PIECE)) {
    let words = cache.get(piece);
    if (!words) {
      const segments = segmenter.segment(piece.toLowerCase().normalize());
      words = Array.from(segments, ({ segment }) => segment).filter((word) => /\P{C}/u.test(word));
      if (cache.size === MAX_CACHED) cache.clear();
      cache.set(piece, words);
    }
    yield* words;
  }
}

/** Scripts that put no spaces between words, with their full-width punctuation. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\uff01-\uff65`;
const JOINS_NEXT = String.raw`[\p{Ps}\p{Pi}\p{Pd}¿¡${UNSPACED}]`;
const JOINS_PREVIOUS = String.raw`[\p{Pe}\p{Pf}\p{Pd}\p{Terminal_Punctuation}…%${UNSPACED}]`;
const NEEDLESS_SPACE = new RegExp(`(?<=${JOINS_NEXT}) | (?=${JOINS_PREVIOUS})`, "gu");

/** Writes words as a sentence, with spaces where a writer would put them. */
export function joinWords(words: readonly string[]): string {
  // A straight quote does not show which way it faces, so quotes open and close in turn.
  const open = new Set<string>();
  let text = "";
  for (const [i, word] of words.entries()) {
    if (word !== '"' && word !== "'") text += `${word} `;
    else if (open.delete(word) || i === words.length - 1) text = `${text.trimEnd()}${word} `;
    else {
      open.add(word);
      text += word;
    }
  }
  return text.trimEnd().replace(NEEDLESS_SPACE, "");
}
