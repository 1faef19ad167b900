import { newStorage } from "./dtype";
import { fail } from "./errors";
import type { Family, Rules } from "./family";
import type { AnyArray } from "./kinds";
import {
  argumentsOf,
  type Call,
  type Layout,
  makeCall,
  type Operands,
  type Params,
  type Primitive,
  type Results,
} from "./primitive";

type LooseRule = ((...args: unknown[]) => Results | undefined) | undefined;

function ask(rules: Rules, args: unknown[], call: Call): Results | undefined {
  const { scalar, fold } = call.primitive;
  const group = scalar ? [undefined, rules.unary, rules.binary][args.length] : fold && rules.reduce;
  return (
    (rules[call.verb] as LooseRule)?.(...args, call) ??
    (group as LooseRule)?.(...args, call) ??
    (scalar && rules.elementwise?.(call.operands, call)) ??
    rules.any?.(args, call)
  );
}

function rulesOf(family: Family, verb: string): Rules {
  if (family.version !== 1) {
    fail("format", verb, `an operand uses protocol version ${family.version}; update all the packages`);
  }
  return family.rules;
}

/**
 * Offers a call with no traced operand to its operands' device, or else to their families from the left.
 * `undefined` means that all declined and the call should run on standard kinds.
 */
export function offer(call: Call): Results | undefined {
  const { verb, operands } = call;
  const args = argumentsOf(call.primitive, operands, call.params);
  let device = call.out?.device;
  let hasOrigin = false;
  for (const x of operands) {
    if (typeof x === "number") continue;
    device ??= x.device;
    hasOrigin ||= x.origin !== undefined;
  }
  if (device) {
    const result = ask(device.rules, args, call);
    return result ?? fail("device", verb, "has no GPU rule for these operands; download them first");
  }
  if (hasOrigin) return undefined;
  let declined: Family | undefined;
  for (const x of operands) {
    const family = (x as AnyArray).family;
    if (!family || family === declined) continue;
    const result = ask(rulesOf(family, verb), args, call);
    if (result !== undefined) return result;
    declined = family;
  }
  return undefined;
}

/**
 * Runs a verb by its name on operands that are on a device, for code that cannot import core. The operands have been
 * checked, and the result has this layout.
 */
export function offerVerb(
  name: string,
  operands: Operands,
  params: Params,
  layout: Layout,
  out?: AnyArray,
): AnyArray {
  const count = operands.length;
  const attempt = (given: Operands, settings: Params, destination?: AnyArray) =>
    offer({ ...makeCall(primitive, given, settings, newStorage), out: destination });
  const primitive: Primitive = {
    name,
    // A device may try the call on arrays that the host knows too, and goes on itself if their families decline.
    run: (...args) => attempt(args.slice(0, count), args.slice(count)),
    infer: () => layout,
    host: () => fail("device", name, "runs only on a GPU"),
    derivative: "refused",
    batch: "each",
  };
  return attempt(operands, params, out) as AnyArray;
}
