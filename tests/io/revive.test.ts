import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";
import { Worker } from "node:worker_threads";
import { add, dense, equals, randn, resident, toArray } from "@structured-arrays/core";
import { load, revive, save } from "@structured-arrays/core/io";
import { fill } from "@structured-arrays/fill";
import { batch } from "@structured-arrays/static";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { expectError } from "../support/errors";
import { families, sampleArrays, samples } from "./samples";

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

describe("in a worker", () => {
  let worker: Worker;

  beforeAll(async () => {
    const { outputFiles } = await build({
      entryPoints: [pathOf("worker.ts")],
      tsconfig: pathOf("../../tsconfig.base.json"),
      bundle: true,
      platform: "node",
      write: false,
    });
    worker = new Worker(outputFiles[0].text, { eval: true });
  });
  afterAll(() => worker.terminate());

  async function ask(x: unknown, transfer = []) {
    worker.postMessage(x, transfer);
    return (await once(worker, "message"))[0];
  }

  test.each(Object.entries(samples))(
    "%s works as it arrives, and revived keeps its kind",
    async (_, [make]) => {
      const x = make();
      const doubled = add(x, x);
      const { bare, revived, printed } = await ask(x);
      expect(toArray(bare)).toEqual(toArray(doubled));
      expect(revive(revived, families)).toStrictEqual(doubled);
      expect(printed).toBe(inspect(x));
    },
  );

  test("a resident array is copied, and stays usable here", async () => {
    const x = resident(randn([1024, 512], { seed: 1, dtype: "float32" }));
    expect(x.data.buffer.byteLength).toBeGreaterThan(x.data.byteLength);
    const { bare, revived } = await ask(x);
    expect([equals(bare, add(x, x)), equals(revived, add(x, x))]).toEqual([true, true]);
    expect(equals(load(save(x)), x)).toBe(true);
  });

  test("an array's memory can be transferred", async () => {
    const x = dense([1, 2]);
    const { bare } = await ask(x, [x.data.buffer]);
    expect([toArray(bare), x.data.length]).toEqual([[2, 4], 0]);
  });
});

describe("revive", () => {
  test("restores every kind in a tree, over the same typed arrays, and leaves its input alone", () => {
    const tree = { list: [sampleArrays()], step: 3, date: new Date(0), missing: null };
    const clone = structuredClone(tree);
    const revived = revive(clone, families);
    expect(revived).toStrictEqual(tree);
    expect(revived.list[0].dense.data).toBe(clone.list[0].dense.data);
    expect(clone).toStrictEqual(structuredClone(tree));
  });

  test("keeps shared arrays shared, cycles, and a key named __proto__", () => {
    const x = dense([1]);
    const tree = { a: x, ["__proto__"]: x, self: {} };
    tree.self = tree;
    const revived = revive(structuredClone(tree));
    expect(revived.self).toBe(revived);
    expect(Object.getOwnPropertyDescriptor(revived, "__proto__").value).toBe(revived.a);
    expect(Object.getPrototypeOf(revived)).toBe(Object.prototype);
  });

  test("leaves live arrays, and kinds whose family is not given, as they are", () => {
    const x = fill(1, [2]);
    expect(revive([x], families)[0]).toBe(x);
    expect(revive(structuredClone(x))).toStrictEqual(structuredClone(x));
  });

  test("gives a batch as a dense array, from which batch makes it again", () => {
    const vectors = batch(Float32Array.of(1, 2, 3, 4), [2]);
    const posted = revive(structuredClone(vectors));
    expect(posted).toMatchObject({ kind: "dense", shape: [2, 2], data: vectors.data });
    expect(batch(posted.data, posted.itemShape)).toStrictEqual(vectors);
  });

  test("asks a third party's family about its own kind", () => {
    const family = {
      version: 1,
      rules: {},
      rebuild: (x) => (x.kind === "ramp" ? { ...x, family } : undefined),
    };
    expect(revive({ kind: "ramp", dtype: "int32", shape: [3] }, [...families, family]).family).toBe(family);
  });

  test("refuses what is not a list of families", () => {
    expectError(() => revive({}, { families }), "format", "a list of families");
    expectError(() => load(save(1), { families: [fill] }), "format", "a list of families");
  });
});
