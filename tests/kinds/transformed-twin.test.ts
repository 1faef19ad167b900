// Every verb, on every kind, gives the same under `jit` and `vmap`, and has the derivatives of its dense twin.
import * as core from "@structured-arrays/core";
import { jvp, vjp } from "@structured-arrays/projection/autodiff";
import { describe, test } from "vitest";
import { outcomeOf } from "../support/errors";
import { chooser, KIND_NAMES, makeAnyKind, makeKind } from "../support/kinds";
import { expectTwinCall, twinOf } from "../support/twin";
import { expectClose, valuesOf } from "../support/values";
import { CALLS } from "./calls";

/** These read values, write to an operand, or give a shape that depends on values. */
const UNTRACEABLE = "accumulate allClose equals map nonzero resident toArray toDense unique".split(" ");

/** For each kind, the verb as a function of one operand of that kind, and that operand. */
function* callsOn(name, { shapes: { small }, args, wrap = (verb) => verb }, r, dtype?: string) {
  const verb = wrap(core[name], core);
  for (const kind of KIND_NAMES) {
    const shapes = r.pick(small);
    const place = r.below(shapes.length);
    const draw = (shape, i) =>
      (i === place && makeKind(kind, r, shape, dtype)) || makeAnyKind(r, shape, dtype);
    const given = args(r, ...shapes.map(draw));
    const arrays = given.flat().filter((arg) => arg?.kind);
    const x = arrays[place] ?? arrays[0];
    const put = (y) => (arg) => (arg === x ? y : Array.isArray(arg) ? arg.map(put(y)) : arg);
    const f = (y) => verb(...given.map(put(y)));
    if (!outcomeOf(() => f(x)).error) yield [f, x];
  }
}

const allFinite = (xs) => xs.flatMap(valuesOf).every(Number.isFinite);

describe.each(CALLS.filter(([name]) => !UNTRACEABLE.includes(name)))("%s", (name, call) => {
  const slack = 4 * (call.slack ?? 1);
  const choices = (use) => chooser(`${name} ${use}`, call.finiteOnly ? 0 : 0.1);

  test("under jit", () => {
    for (const [f, x] of callsOn(name, call, choices("jit"))) {
      const compiled = core.jit(f);
      // The first call traces, and the second runs what was compiled.
      compiled(x);
      expectTwinCall(compiled, [x], { slack, reference: f });
    }
  });

  test("under vmap", () => {
    for (const [f, x] of callsOn(name, call, choices("vmap"), "float64")) {
      const all = core.leaves(core.vmap(f)(core.stack([x, x])));
      for (const [i, wanted] of core.leaves(f(x)).entries()) expectClose(core.take(all[i], 1, 0), wanted);
    }
  });

  test("has the tangents of its dense twin, and their transpose as its pullback", () => {
    const r = chooser(name);
    for (const [f, x] of callsOn(name, call, r, "float64")) {
      if (x.dtype !== "float64") continue;
      const floats = (y) =>
        core.leaves(f(y)).filter((part) => part.dtype === "float64" || typeof part === "number");
      const tangentsAt = (y, t) => jvp(floats, [y], [t]).tangent;
      const direction = core.mul(x, 0.5);
      // Beside an infinite slope, a structural zero of the direction differs from a stored one by design.
      if (!allFinite(outcomeOf(() => tangentsAt(twinOf(x), twinOf(direction))).value ?? [])) continue;
      const tangents = expectTwinCall(tangentsAt, [x, direction], { slack });
      if (!tangents) continue;
      const cotangents = tangents.map((t) => (t.kind ? makeAnyKind(r, t.shape, "float64") : 1.5));
      const [gradient] = vjp(floats, x).pullback(cotangents);
      const forward = tangents.reduce((total, t, i) => total + core.dot(t, cotangents[i]), 0);
      if (allFinite([gradient])) expectClose(core.dot(gradient, direction), forward);
    }
  });
});
