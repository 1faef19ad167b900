import { dense } from "@structured-arrays/core";
import { vocabulary, vocabularyFromJSON } from "@structured-arrays/onehot";
import { describe, expect, test } from "vitest";
import { expectError } from "./twin";

const WORDS = [..."cabbdad"];

describe("vocabulary", () => {
  test("orders labels by count, then by first appearance", () => {
    expect(vocabulary(WORDS).labels).toEqual([..."abdc"]);
    expect(vocabulary(WORDS.values(), { minCount: 2 }).labels).toEqual([..."abd"]);
    expect(vocabulary([["x"], [], ["y", "y"]]).labels).toEqual(["y", "x"]);
    expect(vocabulary(dense([4, 9, 9])).labels).toEqual([9, 4]);
    expect(vocabulary([]).labels).toEqual([]);
  });

  test("the label for unknown values is class 0, once, and counts towards maxSize", () => {
    expect(vocabulary(WORDS, { maxSize: 3, unknown: "?" }).labels).toEqual([..."?ab"]);
    expect(vocabulary(WORDS, { unknown: "b" }).labels).toEqual([..."badc"]);
  });

  test.each([
    ["?", "?", 0],
    [null, null, 0],
    ["ignore", undefined, -1],
  ])("with unknown: %j an unknown value decodes as %j", (unknown, decoded, index) => {
    const words = vocabulary(WORDS, { unknown });
    expect(words.decode(words.encode([["z", "a"]]))).toEqual([[decoded, "a"]]);
    expect(words.decode(words.encode(["z"], { axis: 0 }), { axis: 0 })).toEqual([decoded]);
    expect(words.indexOf("z")).toBe(index);
  });

  test("refuses unknown values by default, and scores of another length", () => {
    const words = vocabulary([..."abc"]);
    expectError(() => words.encode(["z"]), "label", 'encode: "z"');
    expect([words.indexOf("z"), words.indexOf("b"), words.decode([0, 0, 1])]).toEqual([-1, 1, "c"]);
    expectError(() => words.decode([0.1, 0.9]), "shape");
    expect(() => words.labels.push("d")).toThrow(TypeError);
  });

  test("refuses bad arguments", () => {
    for (const values of ["text", 3, ["a", undefined]]) expectError(() => vocabulary(values), "label");
    for (const options of [
      { maxSize: -1 },
      { maxSize: 1.5 },
      { maxSize: 0, unknown: "?" },
      { minCount: Number.NaN },
      { minCount: "2" },
    ]) {
      expectError(() => vocabulary(WORDS, options), "bounds");
    }
  });
});

describe("the JSON form", () => {
  test.each(["error", "ignore", "?"])("keeps every primitive label, and the policy %j", (unknown) => {
    const values = ["NaN", "\ud800", "__proto__", 1.5, Number.NaN, Infinity, -Infinity, -12n, true, null];
    const saved = vocabulary(values, { unknown });
    for (const json of [JSON.stringify(saved), JSON.parse(JSON.stringify(saved))]) {
      const read = vocabularyFromJSON(json);
      expect([read.labels, read.toJSON(), read.indexOf("z")]).toEqual([
        saved.labels,
        saved.toJSON(),
        saved.indexOf("z"),
      ]);
    }
  });

  test("version 1 stays readable", () => {
    const read = vocabularyFromJSON(
      '{"format":"vocabulary","version":1,"labels":["a",{"bigint":"2"}],"unknown":1}',
    );
    expect(read.decode(read.encode(["z", "a"]))).toEqual([2n, "a"]);
  });

  test("refuses labels that it could not restore", () => {
    for (const label of [{}, new Date(0), Symbol("s"), () => 0])
      expectError(() => vocabulary([label]).toJSON(), "format");
  });

  test("refuses anything else", () => {
    const good = vocabulary(["a", "b"]).toJSON();
    const changes = [
      { format: "other" },
      { version: 2 },
      { labels: "ab" },
      { labels: ["a", "a"] },
      { labels: [{}] },
      { labels: [{ bigint: "x" }] },
      { labels: [undefined] },
      { unknown: 2 },
      { unknown: -1 },
      { unknown: "a" },
      { unknown: undefined },
    ];
    for (const json of [null, 3, "", "{", "[]", ...changes.map((change) => ({ ...good, ...change }))]) {
      expectError(() => vocabularyFromJSON(json), "format", "vocabularyFromJSON:");
    }
  });
});
