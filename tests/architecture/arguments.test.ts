// An argument or an option that a function does not know is an error, in every function of every entry.
import * as core from "@structured-arrays/core";
import { vocabulary } from "@structured-arrays/onehot";
import { projectTo } from "@structured-arrays/projection";
import { sgd, vjp } from "@structured-arrays/projection/autodiff";
import * as fixed from "@structured-arrays/static";
import { describe, expect, test } from "vitest";
import { entries } from "../../scripts/entries.mjs";
import { expectError } from "../support/errors";
import { TOO_MANY } from "../support/usage";

/** Entries of unchecked building blocks, for those who write families and scalar functions. */
const UNCHECKED = /protocol|kernels|scalar|tracer/;
/** The first two take any number of trees or arguments, and the others are tests of a value's type. */
const OPEN_ENDED = ["mapTree", "vjp", "isArrayError", "isKind"];

const modules = await Promise.all(
  entries
    .filter(({ path }) => !UNCHECKED.test(path))
    .map(async ({ path }) => [path, await import(/* @vite-ignore */ `@structured-arrays/${path}`)]),
);

async function refusalOf(f, args) {
  try {
    await f(...args);
  } catch (error) {
    if (core.isArrayError(error)) return error.message;
    throw error;
  }
}

/** `value` as argument `position`, after arguments that are left out. */
const argumentsWith = (position, value) => [...Array(position).fill(undefined), value];

/** How `f` says that it is called. Static's quickest functions look only at the argument after their last. */
async function usageOf(f) {
  for (const args of [TOO_MANY, argumentsWith(2, 1), argumentsWith(3, 1)]) {
    const usage = /got \d+ arguments; use (.*)/.exec(await refusalOf(f, args))?.[1];
    if (usage) return usage;
  }
}

async function expectStrict(name, f) {
  const usage = await usageOf(f);
  expect(usage, `${name} ignores extra arguments; wrap it in strict`).toMatch(new RegExp(`^${name}\\(`));
  const count = usage.replace(/\{.*\}/, "").split(",").length;
  expect(await refusalOf(f, argumentsWith(count, 1))).toContain(`got ${count + 1} arguments`);
  // Options that the usage does not list would go unchecked.
  expect(usage).not.toMatch(/options/);
  if (!usage.endsWith("})")) return;
  expect(await refusalOf(f, argumentsWith(count - 1, { misspelt: 1 }))).toContain(
    "there is no option misspelt",
  );
  expect(await refusalOf(f, argumentsWith(count - 1, 1))).toContain("options go in an object");
}

describe.each(modules)("%s", (_, module) => {
  const isChecked = ([name, f]) => typeof f === "function" && !OPEN_ENDED.includes(name);
  test.each(Object.entries(module).filter(isChecked))("%s", expectStrict);
});

test.each(
  Object.entries({
    encode: vocabulary(["a"]).encode,
    decode: vocabulary(["a"]).decode,
    step: sgd({ learningRate: 1 }).step,
    projector: projectTo(1),
    pullback: vjp((x) => x, 1).pullback,
  }),
)("the function %s that another returns", expectStrict);

test("options in the place of an axis are refused", () => {
  const x = core.dense([2, 1]);
  expectError(() => core.sum(x, { keepDims: true }), "shape", "options come after it");
  expectError(() => core.sort(x, { descending: true }), "shape", "options come after it");
});

test("as the callback of a list's map, a function gets the item alone", () => {
  const rows = [core.dense([[1, 2]]), core.dense([[4, 3]])];
  expect(rows.map(core.sum)).toEqual([3, 7]);
  expect(rows.map(core.sort).map(core.toArray)).toEqual([[[1, 2]], [[3, 4]]]);
  expect([fixed.svector([3, 4]), fixed.svector([0, 2])].map(fixed.norm)).toEqual([5, 2]);
});
