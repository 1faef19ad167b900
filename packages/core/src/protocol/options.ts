// An argument or an option that a function does not know is an error, since ignoring it gives a wrong answer.

import { fail } from "./errors";
import type { AnyArray } from "./kinds";

const optionNames: Record<string, string[] | undefined> = {};

/** How engines refuse a typed array that is too large. */
const NO_MEMORY = /allocation failed|out of memory|typed array length: \d/i;

function nameIn(usage: string): string {
  return usage.split("(")[0];
}

/**
 * A function's options, or none. `usage` is as for `strict`. Where `dtype` is among the options, its bare name may
 * stand for them, and so may an array of that dtype.
 */
export function checkOptions<Options extends object>(
  usage: string,
  options: Options | undefined,
): Partial<Options> {
  optionNames[usage] ??= /\{ (.*) \}/.exec(usage)?.[1].split(", ");
  const known = optionNames[usage];
  const dtype =
    typeof options === "string" ? options : (options as AnyArray)?.kind && (options as AnyArray).dtype;
  if (dtype && known?.includes("dtype")) return { dtype } as never;
  if (typeof (options ?? {}) !== "object" || Array.isArray(options)) {
    fail("dtype", nameIn(usage), `options go in an object; use ${usage}`);
  }
  for (const name in options) {
    if (known && !known.includes(name))
      fail("format", nameIn(usage), `there is no option ${name}; use ${usage}`);
  }
  return options ?? {};
}

/** Refuses any argument after the first `count`. A function too quick for `strict` calls this itself. */
export function checkArgumentCount(usage: string, args: ArrayLike<unknown>, count: number): void {
  for (let i = count; i < args.length; i++) {
    if (args[i] !== undefined) fail("dtype", nameIn(usage), `got ${i + 1} arguments; use ${usage}`);
  }
}

/**
 * `f` as a public function, which refuses what its `usage` does not list. A usage such as
 * `"sum(x, axis, { keepDims })"` names each argument, and last any options. As the callback of `xs.map`, the
 * function gets the item alone. Wherever it runs out of memory, that is a `limit` error.
 */
export function strict<F extends (...args: never[]) => unknown>(usage: string, f: F): F {
  const count = usage.replace(/\{.*\}/, "").split(",").length;
  const positional = usage.endsWith("})") ? count - 1 : count;
  const call = f as unknown as (...args: unknown[]) => unknown;
  const callWithOptions = (...args: unknown[]) => {
    checkArgumentCount(usage, args, count);
    if (positional < count) args[positional] = checkOptions(usage, args[positional] as object);
    return call(...args);
  };
  // The list of arguments is only passed on here, so that the engine need not make it.
  const checked = (...args: unknown[]) => {
    try {
      if (args.length === 3 && typeof args[1] === "number") {
        // Where the third argument may be a list, numbers alone could look like a call from `map` by chance.
        const isItem = Object.is((args[2] as unknown[] | undefined)?.[args[1]], args[0]);
        if (isItem && (positional < 3 || typeof args[0] === "object")) return call(args[0]);
      }
      return args.length > positional ? callWithOptions(...args) : call(...args);
    } catch (thrown) {
      const error = thrown as Error | undefined;
      if (error?.name === "RangeError" && NO_MEMORY.test(error.message))
        fail("limit", nameIn(usage), `there is not enough memory (${error.message})`);
      throw error;
    }
  };
  return checked as unknown as F;
}

export function checkFunction(verb: string, f: unknown): void {
  if (typeof f !== "function") fail("dtype", verb, `expected a function, got ${typeof f}`);
}
