// Only compiled: none of these needs a cast.
import { type Vocabulary, vocabulary } from "@structured-arrays/onehot";

const words = vocabulary(["a", "b"], { unknown: "?" });
const scores = { shape: [1, 3], data: Float32Array.of(1, 2, 3) };

export const sentence: string = words.decode(words.encode(["a", "b"])).join(" ");
export const lengths: number[] = words.decode(scores).map((word) => word.length);
export const one: string = words.decode(words.encode("a"));
export const fromList: string = words.decode([0, 1, 0]);
export const fromLists: string[] = words.decode([[0, 1, 0]]);
export const documents: string[][] = words.decode(words.encode([["a"], ["b"]]));
// @ts-expect-error The labels are strings.
export const numbers: number[] = words.decode(scores);

const ignoring = vocabulary(["a"], { unknown: "ignore" });
// @ts-expect-error A row may have no class.
ignoring.decode(scores).map((word) => word.length);
export const anyPolicy: Vocabulary<string>[] = [
  words,
  ignoring,
  vocabulary<string>(["a"], { unknown: "ignore" }),
];
