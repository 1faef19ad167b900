import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { isArrayError } from "@structured-arrays/core";
import { sizeOf } from "@structured-arrays/core/protocol";
import { expect, test } from "vitest";
import { expectWithin, valuesOf } from "../support/values";
import { inputOf, run, seededValue } from "./programs";

const directory = new URL("cases/", import.meta.url);
const CASES = readdirSync(directory)
  .flatMap((file) => `${gunzipSync(readFileSync(new URL(file, directory)))}`.trim().split("\n"))
  .map((line) => JSON.parse(line));

/** Long enough for whole vectors and a tail. */
const SIMD_LENGTH = 389;

function expectNumbers(found, recorded, { tolerance = 1e-9, relative, exact, signed }, scale?: number) {
  const wanted = recorded.map(Number);
  const largest = scale ?? Math.max(1, ...wanted.filter(Number.isFinite).map(Math.abs));
  const smallestNormal = tolerance > 1e-6 ? 2 ** -126 : 2 ** -1022;
  expectWithin(found, wanted, (value) => {
    if (exact) return 0;
    return relative ? tolerance * Math.abs(value) + smallestNormal : tolerance * largest;
  });
  if (signed) for (const [i, value] of wanted.entries()) if (value === 0) expect(found[i]).toBe(value);
}

function expectArray(found, { shape, dtype = "float64", kind, data, samples, sums, scale }, rules) {
  const values = valuesOf(found);
  expect(found.shape ?? (typeof found === "object" ? [found.length] : [])).toEqual(shape);
  if (dtype !== "any") expect(found.dtype ?? (typeof found === "object" ? "none" : "float64")).toBe(dtype);
  if (kind === "!dense") expect(found.kind).not.toBe("dense");
  else if (kind) expect(found.kind).toBe(kind);

  const ofElements = { ...rules, exact: rules.exact || dtype === "int32" || dtype === "bool" };
  if (data) return expectNumbers(values, data, ofElements);
  const sampled = samples.map((_, i) => values[Math.floor((i * (values.length - 1)) / (samples.length - 1))]);
  expectNumbers(sampled, samples, ofElements, scale);
  const weighted = sums.map((_, i) =>
    values.reduce((sum, value, at) => sum + value * seededValue(i + 1, at), 0),
  );
  expectNumbers(weighted, sums, rules, scale * Math.sqrt(values.length));
}

function expectAnswer(found, wanted, rules) {
  if (typeof wanted !== "object") {
    expect(found).toBeTypeOf("number");
    return expectNumbers([found], [wanted], rules);
  }
  if (wanted.shape) return expectArray(found, wanted, rules);
  if (Array.isArray(wanted)) expect(found).toHaveLength(wanted.length);
  for (const [key, part] of Object.entries(wanted.fields ?? wanted)) expectAnswer(found[key], part, rules);
}

function check({ program, inputs, expect: wanted, ...rules }, $out?: unknown) {
  const names = Object.fromEntries(Object.keys(inputs).map((name) => [`$${name}`, inputOf(inputs[name])]));
  const arrays = Object.values(names).filter((x) => x?.kind);
  const before = arrays.map(valuesOf);
  const call = () => run($out ? [...program, "$out"] : program, { ...names, $out });
  if (wanted.error) {
    const isWanted = (error) => isArrayError(error, wanted.error === true ? undefined : wanted.error);
    return expect(call).toThrow(expect.toSatisfy(isWanted));
  }
  const found = call();
  if ($out) expect(found).toBe($out);
  expectAnswer(found, wanted, rules);
  for (const [i, x] of arrays.entries()) expectWithin(valuesOf(x), before[i], () => 0);
}

function lengthened(array) {
  const data = Array.from({ length: SIMD_LENGTH }, (_, i) => array.data[i % array.data.length]);
  return { ...array, shape: [SIMD_LENGTH], data };
}

for (const recorded of CASES) {
  test(recorded.id, () => {
    check(recorded);
    if (!recorded.elementwise) return;
    const { shape, dtype } = recorded.expect;
    if (dtype !== "any") check(recorded, inputOf({ shape, dtype, data: Array(sizeOf(shape)).fill(1) }));
    const inputs = Object.entries(recorded.inputs);
    if (inputs.some(([, x]) => `${x.shape}` !== `${shape}`)) return;
    const longInputs = Object.fromEntries(inputs.map(([name, x]) => [name, lengthened(x)]));
    check({ ...recorded, inputs: longInputs, expect: lengthened(recorded.expect) });
  });
}

test("the check rejects a wrong value, shape, dtype or kind, and a missing error", () => {
  const right = { shape: [2], data: [-1, -2] };
  const checking = (wanted) => () =>
    check({ program: ["neg", "$x"], inputs: { x: { shape: [2], data: [1, 2] } }, expect: wanted });
  checking(right)();
  const changes = [{ data: [-1, -2.000001] }, { shape: [2, 1] }, { dtype: "float32" }, { kind: "!dense" }];
  for (const change of [...changes, { error: true }]) expect(checking({ ...right, ...change })).toThrow();
});
