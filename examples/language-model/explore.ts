// What a trained model has learnt: sentences drawn from it, and the words that it places side by side.
import {
  cumsum,
  div,
  type HostArray,
  matmul,
  mul,
  rand,
  reshape,
  softmax,
  sqrt,
  sum,
  take,
  toDense,
  transpose,
} from "@structured-arrays/core";
import { logits, type Params } from "./model";
import { type Corpus, UNKNOWN } from "./text";
import { joinWords } from "./words";

const SENTENCE_END = /^\p{Sentence_Terminal}$/u;
/** Below 1, sampling favours the likelier words. */
const TEMPERATURE = 0.8;
const [MIN_WORDS, MAX_WORDS] = [8, 30];

/** A sentence that follows on from the end of a random sentence in the training text. */
export function sentence(params: Params<HostArray>, { words, training }: Corpus, seed: number): string {
  const context = params.w1.shape[0] / params.table.shape[1];
  const [place, ...draws] = rand([MAX_WORDS + 1], { seed }).data;
  const isEnd = (id: number) => SENTENCE_END.test(words.labels[id]);
  const from = Math.floor(place * (training.length - context));
  const start = from + Math.max(0, training.subarray(from + context - 1).findIndex(isEnd));
  const ids = [...training.subarray(start, start + context)];
  for (const draw of draws) {
    const scores = toDense(div(logits(params, Int32Array.from(ids.slice(-context))), TEMPERATURE));
    scores.data[words.indexOf(UNKNOWN)] = Number.NEGATIVE_INFINITY;
    const running = cumsum(softmax(scores)).data;
    const next = Math.max(
      0,
      running.findIndex((total) => total > draw * running[running.length - 1]),
    );
    if (ids.push(next) >= context + MIN_WORDS && isEnd(next)) break;
  }
  return joinWords(ids.slice(context).map((id) => words.labels[id]));
}

/** The words whose embeddings make the smallest angle with that of `word`. */
export function neighbours(
  { table }: Params<HostArray>,
  { words }: Corpus,
  word: string,
  count: number,
): string[] {
  const unit = div(table, reshape(sqrt(sum(mul(table, table), 1)), [-1, 1]));
  const cosines = toDense(matmul(take(unit, words.indexOf(word), 0), transpose(unit))).data;
  const nearest = [...words.labels.keys()]
    .sort((a, b) => cosines[b] - cosines[a])
    .map((id) => words.labels[id]);
  return nearest.filter((other) => other !== word && other !== UNKNOWN).slice(0, count);
}

/** A few of the commonest words, from ranks that double so that they are not all articles. */
export function probeWords({ words }: Corpus): string[] {
  const common = words.labels.filter((word) => word !== UNKNOWN && /\p{L}/u.test(word));
  return common.filter((_, rank) => [2, 4, 8, 16, 32, 64].includes(rank));
}
