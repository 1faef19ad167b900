import { strict } from "../protocol/options";

/** As `strict`, but a wrong argument rejects the promise, like every other failure of the function. */
export function strictAsync<F extends (...args: never[]) => Promise<unknown>>(usage: string, f: F): F {
  const checked = strict(usage, f);
  return (async (...args: never[]) => checked(...args)) as F;
}
