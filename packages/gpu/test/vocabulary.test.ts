// Every function of core is tried on the CPU with a range of arguments. What works there must agree on the device,
// unless the docs list it as host-only.
import { readFileSync } from "node:fs";
import * as core from "@structured-arrays/core";
import * as fill from "@structured-arrays/fill";
import { expect, test } from "vitest";
import { describeOnGpu, device } from "./adapter";
import { expectClose, floats, integers } from "./twins";

type AnyArray = core.AnyArray;
type Verb = (...args: unknown[]) => unknown;

const docs = readFileSync(new URL("../../../docs/gpu.md", import.meta.url), "utf8");
const section = docs.split(/^## /m).find((text) => text.startsWith("Only on the host")) ?? "";
const rows = section.split("\n").filter((line) => line.startsWith("|"));
const HOST_ONLY = new Set(Array.from(rows.join().matchAll(/`(\w+)`/g), ([, name]) => name));

const noise = floats([4, 4], 0.1, 0.2);
const matrix = core.add(core.add(noise, core.transpose(noise)), core.diagonal(floats([4], 1, 3)));
const [vector, stack, ids] = [floats([3]), floats([2, 4, 4]), integers([4, 4], 0, 4)];
const seed = 7;

const ARGUMENTS: unknown[][] = [
  [matrix],
  [vector],
  [ids],
  [matrix, noise],
  [vector, floats([3])],
  [ids, integers([4, 4], 0, 4)],
  [core.cumsum(core.abs(vector)), noise],
  [matrix, noise, noise],
  [stack, stack, stack, { causal: true }],
  [stack, 1],
  [stack, 2, 1],
  [stack, 1, 0, 2],
  [stack, 1, 3, 0, -2],
  [matrix, noise, 1],
  [matrix, ids, 1],
  [matrix, [2, 8]],
  [matrix, [1, 2]],
  [matrix, [3, 0, 3, 1], 0, 5],
  [vector, [2, 3]],
  [matrix, [[1, 0], [0, 2]]],
  [[matrix, noise]],
  [[vector, vector]],
  [matrix, "int32"],
  [matrix, { offset: 1 }],
  [matrix, { axis: 0, ord: 1 }],
  [matrix, 1, { descending: true }],
  [matrix, { seed }],
  [matrix, 0.5, { seed }],
  [matrix, Math.sin],
];

const isArray = (x: unknown): x is AnyArray => typeof (x as AnyArray)?.kind === "string";
const upload = (x: unknown): unknown => (Array.isArray(x) ? x.map(upload) : isArray(x) ? device.upload(x) : x);
const copy = (x: unknown): unknown => (Array.isArray(x) ? x.map(copy) : isArray(x) ? core.astype(x, x.dtype) : x);

/** The arrays and numbers in a result. */
function partsOf(result: unknown): (AnyArray | number)[] {
  if (isArray(result)) return [result];
  if (typeof result === "number" || typeof result === "boolean") return [+result];
  return typeof result === "object" && result ? Object.values(result).flatMap(partsOf) : [];
}

/** The results on the CPU, unless the call is refused or draws random numbers with no seed. */
function attempt(verb: Verb, args: unknown[]): (AnyArray | number)[] | undefined {
  try {
    const [first, second] = [0, 1].map(() => partsOf(verb(...args.map(copy))));
    return first.every((part, i) => core.equals(part, second[i])) ? first : undefined;
  } catch {
    return undefined;
  }
}

const VERBS = Object.entries({ ...core, ...fill } as Record<string, unknown>).filter(
  (entry): entry is [string, Verb] => typeof entry[1] === "function",
);

describeOnGpu("the vocabulary", () => {
  test.each(VERBS)("%s runs on the device, or is listed as host-only", async (name, verb) => {
    let isRefused = false;
    for (const [i, args] of ARGUMENTS.entries()) {
      const wanted = attempt(verb, args);
      if (!wanted) continue;
      let results: (AnyArray | number)[];
      try {
        results = partsOf(device.scope(() => verb(...args.map(upload))));
      } catch (error) {
        if (!HOST_ONLY.has(name)) throw new Error(`with arguments ${i}: ${(error as Error).message}`);
        isRefused ||= core.isArrayError(error, "device");
        continue;
      }
      for (const [j, result] of results.entries()) {
        const got = typeof result === "number" ? result : await device.download(result);
        expectClose(got, wanted[j], `arguments ${i}`, 1e-4);
      }
    }
    expect(isRefused).toBe(HOST_ONLY.has(name));
  });

  test("the host-only list names functions that exist", () => {
    expect(VERBS.map(([name]) => name)).toEqual(expect.arrayContaining([...HOST_ONLY, "map"]));
  });
});
