// Every function of core is tried on the CPU with a range of arguments. What works there must agree on the device,
// unless the docs list it as host-only.
import { readFileSync } from "node:fs";
import * as core from "@structured-arrays/core";
import * as scalar from "@structured-arrays/core/scalar";
import * as fill from "@structured-arrays/fill";
import { grad, jvp } from "@structured-arrays/projection/autodiff";
import { expect, test, vi } from "vitest";
import { describeOnGpu, device } from "./adapter";
import { expectClose, failure, floats, integers } from "./twins";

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
  [matrix, floats([4])],
  [floats([2]), vector, floats([2])],
  [floats([2]), vector, 2],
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
  [
    matrix,
    [
      [1, 0],
      [0, 2],
    ],
  ],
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
const upload = (x: unknown): unknown =>
  Array.isArray(x) ? x.map(upload) : isArray(x) ? device.upload(x) : x;
/** The counts of `repeat` decide the shape of its result. */
const staysOnHost = (name: string, argument: number) => name === "repeat" && argument === 1;
const copy = (x: unknown): unknown =>
  Array.isArray(x) ? x.map(copy) : isArray(x) ? core.astype(x, x.dtype) : x;

/** The arrays and numbers in a result. */
function partsOf(result: unknown): (AnyArray | number)[] {
  if (isArray(result)) return [result];
  if (typeof result === "number" || typeof result === "boolean") return [+result];
  return typeof result === "object" && result ? Object.values(result).flatMap(partsOf) : [];
}

// A function that is given no seed must draw the same numbers on both sides.
vi.spyOn(Math, "random").mockReturnValue(0.5);

/** The results on the CPU, unless the call is refused. */
function attempt(verb: Verb, args: unknown[]): (AnyArray | number)[] | undefined {
  try {
    return partsOf(verb(...args.map(copy)));
  } catch {
    return undefined;
  }
}

const VERBS = Object.entries({ ...core, ...fill } as Record<string, unknown>).filter(
  (entry): entry is [string, Verb] => typeof entry[1] === "function",
);

const total = (result: unknown) =>
  partsOf(result).reduce<AnyArray | number>((sum, x) => core.add(sum, core.sum(core.sin(x))), 0);

/** A verb under each transformation, which applies to its first argument. */
const FORMS: Record<string, (verb: Verb, args: unknown[]) => unknown> = {
  alone: (verb, args) => verb(...args),
  grad: (verb, [x, ...rest]) => grad((y: AnyArray) => total(verb(y, ...rest)))(x as AnyArray),
  jvp: (verb, [x, ...rest]) =>
    jvp((y: AnyArray) => total(verb(y, ...rest)), [x as AnyArray], [x as AnyArray]),
  vmap: (verb, [x, ...rest]) =>
    core.vmap((y: AnyArray) => total(verb(y, ...rest)))(core.stack([x as AnyArray])),
  jit(verb, args) {
    const compiled = core.jit(() => verb(...args));
    // The second call replays the trace of the first, after a scope has freed what that one made.
    device.scope(() => void compiled());
    return compiled();
  },
};

describeOnGpu("the vocabulary", () => {
  test.each(VERBS)("%s runs on the device, or is listed as host-only", async (name, verb) => {
    const calls = ARGUMENTS.filter((args) => attempt(verb, args));
    if (HOST_ONLY.has(name)) {
      expect(() => verb(...calls[0].map(upload))).toThrow(failure("device"));
      return;
    }
    for (const [form, transform] of Object.entries(FORMS)) {
      const run: Verb = (...args) => transform(verb, args);
      // The scalar functions have a suite of their own, so one call will do.
      for (const args of calls.slice(0, name in scalar ? +(form === "alone") : undefined)) {
        const wanted = attempt(run, args);
        if (!wanted) continue;
        const label = `${form}, with arguments ${ARGUMENTS.indexOf(args)}`;
        let results: (AnyArray | number)[] = [];
        expect(() => {
          results = partsOf(
            device.scope(() => run(...args.map((arg, i) => (staysOnHost(name, i) ? arg : upload(arg))))),
          );
        }, label).not.toThrow();
        for (const [i, x] of results.entries())
          expectClose(typeof x === "number" ? x : await device.download(x), wanted[i], label, 1e-4);
      }
    }
  });

  test("the host-only list names functions that exist", () => {
    expect(VERBS.map(([name]) => name)).toEqual(expect.arrayContaining([...HOST_ONLY, "map"]));
  });
});
