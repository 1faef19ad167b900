import type { Answer } from "./workloads/workload";

/** Float32 sums in another order differ by less than this, relative to an array's 2-norm. */
const TOLERANCE = 1e-4;

/** How two answers differ, or `undefined` if they agree. Each array is held to its own scale. */
export function disagreement(ours: Answer, theirs: Answer, tolerance = TOLERANCE): string | undefined {
  const [ourLengths, theirLengths] = [ours, theirs].map((answer) =>
    answer.map(({ length }) => length).join(", "),
  );
  if (ourLengths !== theirLengths) return `the lengths are [${ourLengths}] and [${theirLengths}]`;
  for (const [part, expected] of theirs.entries()) {
    let squaredError = 0;
    let squaredNorm = 0;
    for (let i = 0; i < expected.length; i++) {
      squaredError += (ours[part][i] - expected[i]) ** 2;
      squaredNorm += expected[i] ** 2;
    }
    // No workload's answer is all zeros, so 0/0 counts as a failure, as any other NaN does.
    const error = Math.sqrt(squaredError / squaredNorm);
    if (!(error <= tolerance)) return `array ${part} has a relative error of ${error.toPrecision(2)}`;
  }
  return undefined;
}
