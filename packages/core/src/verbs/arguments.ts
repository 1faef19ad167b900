// Checks of the settings that many verbs take.
import { operand } from "../dispatch/operand";
import { type AnyArray, checkAxis, fail, isTraced, type Operand } from "../protocol";

/** A setting that must be a whole number, from `least` if that is given. */
export function checkInteger(verb: string, name: string, value: number, least = -Infinity): number {
  if (Number.isSafeInteger(value) && value >= least) return value;
  if (isTraced(value)) fail("autodiff", verb, `${name} is traced; use a plain number`);
  const range = least > -Infinity ? ` from ${least}` : "";
  return fail("bounds", verb, `${name} is ${String(value)}; use an integer${range}`);
}

/** A setting that must be one of a few values. The first is the default. */
export function checkChoice<const T>(
  verb: string,
  name: string,
  value: T | undefined,
  choices: readonly T[],
): T {
  if (value === undefined || choices.includes(value)) return value ?? choices[0];
  const given = isTraced(value) ? "traced" : String(value);
  return fail(
    "bounds",
    verb,
    `${name} is ${given}; use ${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`,
  );
}

export function checkFlag(verb: string, name: string, value: boolean | undefined = false): boolean {
  return typeof value === "boolean"
    ? value
    : fail("dtype", verb, `${name} is ${typeof value}; use true or false`);
}

/** A caller's list of arrays, which may be empty. */
export function operandsIn(verb: string, xs: readonly Operand[]): AnyArray[] {
  if (!Array.isArray(xs)) fail("shape", verb, "expected a list of arrays, such as [x, y]");
  return Array.from(xs, (x) => operand(verb, x));
}

/** As `checkAxis`, for a verb whose options follow its axis and are easily put in its place. */
export function checkAxisBeforeOptions(verb: string, axis: number, rank: number): number {
  if (isTraced(axis)) fail("autodiff", verb, "the axis is traced; use a plain number");
  if (typeof axis === "object" && axis)
    fail("shape", verb, "the axis must be a number; options come after it");
  return checkAxis(verb, axis, rank);
}
