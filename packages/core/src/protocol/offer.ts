import { fail } from "./errors";
import type { Call, Family, Rules } from "./family";
import type { AnyArray, Operand } from "./kinds";
import type { Verb, VerbArgs } from "./verbs";

export type RuleGroup = "unary" | "binary" | "reduce";
type LooseRule = ((...args: unknown[]) => Operand | undefined) | undefined;

function ask<V extends Verb>(rules: Rules, args: VerbArgs[V], call: Call<V>, group?: RuleGroup) {
  return (
    (rules[call.verb] as LooseRule)?.(...args, call) ??
    (group && (rules[group] as LooseRule)?.(...args, call)) ??
    (rules.any as LooseRule)?.(args, call)
  );
}

function rulesOf(family: Family, verb: string): Rules {
  if (family.version !== 1) {
    fail("format", verb, `an operand uses protocol version ${family.version}; update all the packages`);
  }
  return family.rules;
}

/**
 * Offers a checked call to its operands' families: traced first, then a device, then the rest from the left.
 * `undefined` means that all declined and the call should run on standard kinds.
 */
export function offer<V extends Verb>(
  operands: readonly Operand[],
  args: VerbArgs[V],
  call: Call<V>,
  group?: RuleGroup,
): Operand | undefined {
  const { verb } = call;
  let device = call.out?.device;
  let hasOrigin = false;
  for (const x of operands) {
    if (typeof x === "number") continue;
    if (x.tracer) {
      const result = ask(rulesOf(x.family as Family, verb), args, call, group);
      return result ?? fail("autodiff", verb, "cannot be differentiated");
    }
    device ??= x.device;
    hasOrigin ||= x.origin !== undefined;
  }
  if (device) {
    const result = ask(device.rules, args, call, group);
    return result ?? fail("device", verb, "has no GPU rule for these operands; download them first");
  }
  if (hasOrigin) return undefined;
  let declined: Family | undefined;
  for (const x of operands) {
    const family = (x as AnyArray).family;
    if (!family || family === declined) continue;
    const result = ask(rulesOf(family, verb), args, call, group);
    if (result !== undefined) return result;
    declined = family;
  }
  return undefined;
}
