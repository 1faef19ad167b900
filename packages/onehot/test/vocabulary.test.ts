import { runInNewContext } from "node:vm";
import { astype, dense, mul, toArray, toDense, transpose } from "@structured-arrays/core";
import { oneCold, oneHotBatch, vocabulary, vocabularyFromJSON } from "@structured-arrays/onehot";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";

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
    for (const label of [{}, new Set(), Symbol("s"), () => 0])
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

test("equal dates are one label, from any realm, and differ from their number", () => {
  const [day, again] = [new Date(5), runInNewContext("new Date(5)")];
  expect([...oneHotBatch([again, 5, new Date(7)], [5, day], { ignore: new Date(7) }).indices]).toEqual([
    1, 0, -1,
  ]);
  const days = vocabulary([5, new Date(6), day, again]);
  expect([days.labels, days.indexOf(new Date(6))]).toEqual([[day, 5, new Date(6)], 2]);
  expect(vocabularyFromJSON(JSON.stringify(days)).labels).toEqual(days.labels);
  expectError(() => days.encode(new Date(0)), "label", "the date 1970-01-01T00:00:00.000Z is not among");
});

test("more labels than a map holds are a limit error", () => {
  expectError(() => oneHotBatch([0], new Uint8Array(2 ** 24 + 1)), "limit", "more than 16777216 labels");
});

test("an ignored value decodes as no label in every kind and dtype", () => {
  const words = vocabulary(["a", "b"], { unknown: "ignore" });
  const x = words.encode(["?", "b", "a"]);
  for (const y of [toDense(x), astype(toDense(x), "float32"), mul(x, 2), toArray(x)]) {
    expect(words.decode(y)).toEqual([undefined, "b", "a"]);
  }
  expect(words.decode(transpose(toDense(x)), { axis: 0 })).toEqual([undefined, "b", "a"]);
  expect(words.decode([0, -1])).toBe("a");
});

test("unknown arguments and options are refused, and map passes the item alone", () => {
  const words = vocabulary(["a", "b"]);
  expectError(() => vocabulary(["a"], { maxsize: 1 }), "format", "no option maxsize");
  expectError(() => words.encode("a", { axes: 0 }), "format", "no option axes");
  expectError(() => oneHotBatch("a", ["a"], "a"), "dtype", "options go in an object");
  expect([["b"], ["a"]].map(words.encode).map(words.decode)).toEqual([["b"], ["a"]]);
  expect(["b", "c"].map(words.indexOf)).toEqual([1, -1]);
  expect(
    [
      [0, 1],
      [1, 0],
    ].map(oneCold),
  ).toEqual([1, 0]);
});

test("JSON text may start with a byte order mark", () => {
  expect(vocabularyFromJSON(`\ufeff${JSON.stringify(vocabulary(["a"]))}`).labels).toEqual(["a"]);
});
