// Random programs give what their uncompiled selves give, as their arguments and captured arrays change.
import * as core from "@structured-arrays/core";
import { test } from "vitest";
import { chooser, KIND_NAMES, makeKind } from "../support/kinds";
import { expectSame, randomProgram, SEED, SHAPES } from "./programs";

const PROGRAMS = Number(process.env.PROGRAMS ?? 60);

function outcome(f, args) {
  try {
    return [f(...args)].flat();
  } catch (error) {
    if (!core.isArrayError(error)) throw error;
    return [error.code];
  }
}

test.each(["float32", "float64", "every kind"])("programs on %s", (sort) => {
  for (let seed = 0; seed < PROGRAMS; seed++) {
    const r = chooser(SEED * 1e6 + seed + sort.length / 16 + +(sort === "float64") / 32);
    const shape = r.pick(sort === "every kind" ? SHAPES.slice(0, -1) : SHAPES);
    const dtype = sort === "every kind" ? r.pick(["float32", "float64"]) : sort;
    const noise = () => core.randn(shape, { seed: r.unit(), dtype });
    const kinds = r.list(2, () => r.pick(KIND_NAMES));
    const argument = (i: number) => (sort === "every kind" && makeKind(kinds[i], r, shape, dtype)) || noise();
    const captured = noise();
    const { f, text } = randomProgram(r, captured);
    const compiled = core.jit(f);
    for (let call = 0; call < 4; call++) {
      const args = [argument(0), argument(1)];
      const label = `${text} on ${args.map((x) => `${x.kind} ${x.dtype}`)} [${shape}], seed ${seed}, call ${call}`;
      expectSame(outcome(compiled, args), outcome(f, args), dtype === "float32" ? 2e-4 : 1e-11, label);
      if (call > 0) core.accumulate(captured, noise(), 0.25);
    }
  }
});
