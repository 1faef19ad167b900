// Every verb, on every kind and pair of kinds, gives what it gives on dense arrays. `SEED=2` draws other arrays.
import * as core from "@structured-arrays/core";
import { describe, expect, test } from "vitest";
import { chooser, DTYPES, KIND_NAMES, makeKind, pairsOfKinds } from "../support/kinds";
import { expectDenseTwin, expectTwinCall, storesOf } from "../support/twin";
import { BROADCASTS, CALLS, expectTwinOf, PRODUCTS } from "./calls";

const NUMBERS = [0, 1, -2, 2.5];
/** The families have rules of their own for these, so each pair of kinds meets them in every pair of shapes. */
const MOST_RULES = ["add", "sub", "mul", "div", "matmul", "dot", "kron", "concat", "solve"];

function* operandsFor(name, { shapes: { small }, takesNumbers, finiteOnly }, r) {
  if (small[0].length === 2) yield* pairsOfKinds(r, small, MOST_RULES.includes(name) ? undefined : 2);
  if (small[0].length === 2 && !takesNumbers) return;
  for (const kind of KIND_NAMES) {
    for (const [shape] of small) {
      for (const dtype of takesNumbers
        ? [undefined]
        : r
            .shuffled(4)
            .slice(2)
            .map((i) => DTYPES[i])) {
        const x = makeKind(kind, r, shape, dtype);
        if (!x) continue;
        const number = r.pick(finiteOnly ? NUMBERS : [...NUMBERS, NaN, Infinity]);
        yield takesNumbers ? (r.flag() ? [x, number] : [number, x]) : [x];
      }
    }
  }
}

function expectOwnMemory(name, result, args) {
  const memory = (x) => storesOf(x).map((store) => store.buffer ?? store);
  const used = new Set(memory(args));
  if (memory(result).some((store) => used.has(store))) {
    throw new Error(`${name} shares memory with its ${args.flat().map((x) => x?.kind)}`);
  }
}

test.each(CALLS)("%s", (name, call) => {
  expect(call, `calls.ts does not say how to call ${name}`).toBeDefined();
  const r = chooser(undefined, call.finiteOnly ? 0 : 0.1);
  let answered = 0;
  for (const xs of operandsFor(name, call, r)) {
    const args = call.args(r, ...xs);
    const result = expectTwinOf(name, call, args);
    if (!call.isView) expectOwnMemory(name, result, args);
    if (result !== undefined) answered++;
  }
  // Calls that both sides refuse prove little.
  expect(answered).toBeGreaterThan(KIND_NAMES.length);
});

describe("a destination may be an operand", () => {
  const writable = (x) => core.astype(core.toDense(x), "float64");
  test.each([
    ["add", BROADCASTS, (a, b) => ((x) => core.add(x, b, x))(writable(a))],
    ["sub", BROADCASTS, (a, b) => ((y) => core.sub(a, y, y))(writable(b))],
    ["matmul", PRODUCTS, (a, b) => ((x) => core.matmul(x, b, x))(writable(a))],
  ])("of %s", (name, shapes, op) => {
    const r = chooser(undefined, name === "matmul" ? 0 : 0.1);
    for (const xs of pairsOfKinds(r, shapes.small, 4)) expectTwinCall(op, xs, { slack: 4 });
  });
});

test("the check rejects a wrong value, dtype or shape, a float32 rounding, and a write to an operand", () => {
  const x = core.diagonal([0.1, 2]);
  const checking = (shortcut) => () =>
    expectDenseTwin((y) => (y.kind === "dense" ? core.neg : shortcut)(y), x);
  checking(core.neg)();
  expect(checking(core.abs)).toThrow("expected -0.1 as element 0");
  expect(checking((y) => core.astype(core.neg(y), "float32"))).toThrow("expected float64");
  expect(checking((y) => core.reshape(core.neg(y), [4]))).toThrow("expected float64 [2,2]");
  expect(checking((y) => core.map(y, (value) => -Math.fround(value)))).toThrow("expected -0.1 as element 0");
  const overwriting = (y) => {
    const negated = core.neg(y);
    storesOf(y)[0].fill(7);
    return negated;
  };
  expect(checking(overwriting)).toThrow("expected 0.1 as element 0");
});
