/** More arguments than any function takes. */
export const TOO_MANY = [...Array(11).fill(undefined), 1];

/** How `f` says that it is called, such as `"sum(x, axis, { keepDims })"`, when it refuses too many arguments. */
export function usageOf(f: (...args: unknown[]) => unknown): string | undefined {
  try {
    f(...TOO_MANY);
  } catch (error) {
    return /got 12 arguments; use (.*)/.exec(error.message)?.[1];
  }
}
