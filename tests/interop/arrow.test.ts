import { astype, dense, matmul, toArray } from "@structured-arrays/core";
import { arrowLabels, fromArrow, toArrow } from "@structured-arrays/core/interop";
import { fillFamily } from "@structured-arrays/fill";
import { lookup, oneCold, oneHot, oneHotFamily } from "@structured-arrays/onehot";
import * as arrow from "apache-arrow";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectError } from "../support/errors";

const { Dictionary, Int32, Utf8, vectorFromArray } = arrow;
const decoded = (vector) => oneCold(fromArrow(vector), arrowLabels(vector)).map((label) => label ?? null);
const throughIpc = (vector) =>
  arrow.tableFromIPC(arrow.tableToIPC(new arrow.Table({ vector }))).getChild("vector");

function dictionaryOf(labels, entries, Index = Int32, nullBitmap = undefined) {
  const type = new Dictionary(new Utf8(), new Index());
  const data = type.indices.ArrayType.from(entries, type.indices.bitWidth === 64 ? BigInt : Number);
  const dictionary = vectorFromArray(labels, new Utf8());
  return arrow.makeVector(arrow.makeData({ type, data, length: entries.length, dictionary, nullBitmap }));
}

/** Chunks of the given values, joined and then cut at both ends. */
function chunked(value, makeType) {
  const chunks = fc.array(fc.array(fc.option(value), { minLength: 1, maxLength: 20, size: "max" }), {
    minLength: 1,
    maxLength: 3,
  });
  return fc.tuple(chunks, fc.nat(10), fc.nat(3)).map(([lists, start, end]) => {
    const whole = new arrow.Vector(lists.map((list) => vectorFromArray(list, makeType())));
    const from = Math.min(start, whole.length - 1);
    const to = Math.max(whole.length - end, from + 1);
    return [whole.slice(from, to), lists.flat().slice(from, to)];
  });
}

describe("dictionary vectors", () => {
  test("with nulls, slices and a dictionary for each chunk decode to their values", () => {
    const vectors = chunked(
      fc.constantFrom("a", "b", "c", ""),
      () => new Dictionary(new Utf8(), new Int32()),
    );
    fc.assert(
      fc.property(vectors, ([vector, values]) => {
        fc.pre(arrowLabels(vector).length > 0);
        expect(decoded(vector)).toEqual(values);
      }),
      { seed: 1 },
    );
  });

  test.each([
    arrow.Int8,
    arrow.Uint8,
    arrow.Int16,
    arrow.Uint16,
    Int32,
    arrow.Uint32,
    arrow.Int64,
    arrow.Uint64,
  ])("take indices of width and sign %#", (Index) => {
    expect(decoded(dictionaryOf(["a", "b"], [1, 0, 1], Index).slice(1))).toEqual(["a", "b"]);
  });

  test("with delta dictionaries, read from a stream", () => {
    const values = ["a", "b", null, "c", "a", "d", "e", "b"];
    const type = new Dictionary(new Utf8(), new Int32());
    const chunks = [...arrow.builderThroughIterable({ type, nullValues: [null], highWaterMark: 2 })(values)];
    const vector = throughIpc(new arrow.Vector(chunks));
    expect(vector.data.at(-1).dictionary.data.length).toBeGreaterThan(1);
    expect([decoded(vector), arrowLabels(vector)]).toEqual([values, ["a", "b", "c", "d", "e"]]);
  });

  test("keep unused labels, merge repeated ones, and give a null label no class", () => {
    const vector = dictionaryOf(["unused", "a", null, "a"], [3, 2, 1]);
    expect([arrowLabels(vector), [...fromArrow(vector).indices]]).toEqual([
      ["unused", "a"],
      [1, -1, 1],
    ]);
  });

  test("merge equal binary labels across chunks", () => {
    const chunk = () =>
      vectorFromArray([Uint8Array.of(1, 2)], new Dictionary(new arrow.Binary(), new Int32()));
    expect(fromArrow(chunk().concat(chunk())).shape).toEqual([2, 1]);
  });

  test("ignore the index under a null, and refuse any other outside the dictionary", () => {
    expect(decoded(dictionaryOf(["a"], [0, 99], Int32, Uint8Array.of(0b01)))).toEqual(["a", null]);
    expectError(() => fromArrow(dictionaryOf(["a"], [0, 1])), "bounds", "row 1 has the index 1");
    expectError(() => fromArrow(dictionaryOf(["a"], [-1])), "bounds", "row 0 has the index -1");
  });

  test("may be empty", () => {
    expect(fromArrow(dictionaryOf(["a"], [0]).slice(0, 0)).shape[0]).toBe(0);
  });

  test("follow given labels", () => {
    const vector = dictionaryOf(["unused", "a", "b"], [1, 2]);
    expect(toArray(fromArrow(vector, { labels: ["b", "z", "a"] }))).toEqual([
      [0, 0, 1],
      [1, 0, 0],
    ]);
    expectError(() => fromArrow(vector, { labels: ["a"] }), "label", "row 1 is b");
    expectError(() => fromArrow(vector, { labels: ["a", "b", "a"] }), "label", "a twice");
  });

  test("work in products with or without the family, and share no memory", () => {
    const vector = dictionaryOf(["a", "b"], [1, 0]);
    const [bare, whole] = [fromArrow(vector), fromArrow(vector, { family: oneHotFamily })];
    vector.data[0].values.fill(7);
    const table = dense([
      [1, 2],
      [3, 4],
    ]);
    for (const product of [matmul(bare, table), matmul(whole, table), lookup(bare, table)]) {
      expect(toArray(product)).toEqual([
        [3, 4],
        [1, 2],
      ]);
    }
    expect(whole).toStrictEqual(oneHot([1, 0], 2));
    expectError(() => fromArrow(dictionaryOf(["a"], [0]), { family: fillFamily }), "dtype", "oneHotFamily");
  });
});

describe("numeric vectors", () => {
  test.each([
    ["Float64", arrow.Float64, fc.double(), "float64"],
    ["Float16", arrow.Float16, fc.constantFrom(0.5, -3, 1024), "float32"],
    ["Uint8", arrow.Uint8, fc.nat(255), "int32"],
    ["Int64", arrow.Int64, fc.integer().map(BigInt), "int32"],
    ["Bool", arrow.Bool, fc.boolean(), "bool"],
  ])("of %s, with nulls, slices and chunks", (_, Type, value, dtype) => {
    fc.assert(
      fc.property(
        chunked(value, () => new Type()),
        ([vector, values]) => {
          const x = fromArrow(vector, { missing: 1 });
          expect([x.dtype, toArray(x)]).toEqual([dtype, values.map((item) => Number(item ?? 1))]);
        },
      ),
      { seed: 2, numRuns: 40 },
    );
  });

  test("of fixed-size lists are matrices", () => {
    const makeType = () => new arrow.FixedSizeList(2, new arrow.Field("item", new Int32(), true));
    fc.assert(
      fc.property(chunked(fc.tuple(fc.integer(), fc.integer()), makeType), ([vector, values]) => {
        expect(toArray(fromArrow(vector, { missing: -1 }))).toEqual(values.map((row) => row ?? [-1, -1]));
      }),
      { seed: 3, numRuns: 40 },
    );
  });

  test("of lists of equal length are matrices, with nulls, slices and chunks", () => {
    const list = (type) => new arrow.List(new arrow.Field("item", type, true));
    const pair = fc.tuple(fc.integer(), fc.option(fc.integer()));
    fc.assert(
      fc.property(
        chunked(fc.tuple(pair, pair, pair), () => list(list(new Int32()))),
        ([vector, values]) => {
          fc.pre(values.some(Boolean));
          const expected = values.map((rows) => (rows ?? [[], [], []]).map(([a, b]) => [a ?? -1, b ?? -1]));
          expect(toArray(fromArrow(vector, { missing: -1 }))).toEqual(expected);
        },
      ),
      { seed: 4, numRuns: 60 },
    );
  });

  test("of nested JavaScript lists keep their shape, unless those are ragged", () => {
    for (const rows of [
      [
        [1, 2],
        [3, 4],
        [5, 6],
      ],
      [[true], [false]],
      [[[1, 2]], [[3, 4]]],
    ]) {
      expect(fromArrow(vectorFromArray(rows))).toStrictEqual(
        dense(rows, rows[0][0] === true ? { dtype: "bool" } : {}),
      );
    }
    expectError(() => fromArrow(vectorFromArray([[1, 2], [3]])), "shape", "one has 2 items and another 1");
    expectError(() => fromArrow(vectorFromArray([[1, 2], null])), "dtype", "has nulls");
  });

  test("take no labels, as a dictionary takes no dtype", () => {
    expectError(() => fromArrow(vectorFromArray([1]), { labels: [1] }), "dtype", "labels need a dictionary");
    expectError(() => fromArrow(vectorFromArray(["a"]), { dtype: "float32" }), "dtype", "use astype");
  });

  test("of dates in a dictionary match labels that are equal dates", () => {
    const days = [new Date(1000), new Date(2000)];
    const vector = vectorFromArray(
      [days[1], days[0]],
      new Dictionary(new arrow.TimestampMillisecond(), new Int32()),
    );
    expect(fromArrow(vector, { labels: structuredClone(days) }).indices).toEqual(Int32Array.of(1, 0));
  });

  test("share the memory of one chunk, which filling nulls leaves alone", () => {
    const data = Float32Array.of(1, 2, 3);
    const x = fromArrow(arrow.makeVector(data).slice(1));
    expect([x.data.buffer === data.buffer, toArray(x)]).toEqual([true, [2, 3]]);
    const withNull = arrow.makeVector({ type: new arrow.Float32(), data, nullBitmap: Uint8Array.of(0b101) });
    expect([toArray(fromArrow(withNull, { missing: Number.NaN })), data[1]]).toEqual([[1, Number.NaN, 3], 2]);
  });

  test("refuse nulls with no value for them, other types and tables", () => {
    const column = vectorFromArray([1, null], new Int32());
    expectError(() => fromArrow(column), "dtype", "has nulls");
    expectError(() => fromArrow(column, { missing: Number.NaN }), "dtype", "NaN does not fit int32");
    expectError(() => fromArrow(vectorFromArray(["a"], new Utf8())), "dtype", "cannot read Utf8");
    expectError(() => fromArrow(vectorFromArray([new Date(0)])), "dtype", "cannot read Timestamp");
    expectError(() => fromArrow(new arrow.Table({ column })), "dtype", "getChild");
    expectError(() => arrowLabels(column), "dtype", "not a dictionary");
  });
});

describe("toArrow", () => {
  test.each(["float32", "float64", "int32", "bool"])("%s survives a stream at any rank", (dtype) => {
    for (const shape of [[12], [4, 3], [2, 3, 2]]) {
      const x = astype(dense([1, 0, 0, 1, 1, 0, 1, 1, 1, 0, 0, 1], shape), dtype);
      expect(fromArrow(throughIpc(toArrow(x, arrow)))).toStrictEqual(x);
    }
  });

  test("shares a matrix's memory", () => {
    const x = dense([
      [1, 2],
      [3, 4],
    ]);
    const vector = toArrow(x, arrow);
    x.data[2] = 9;
    expect([...vector.get(1)]).toEqual([9, 4]);
  });

  test.each([[["a", "b"]], [[10, 20]]])("makes a dictionary of %j, with nulls", (labels) => {
    const vector = toArrow(oneHot([1, -1, 0], 2, { ignore: -1 }), arrow, { labels });
    expect([...throughIpc(vector)]).toEqual([labels[1], null, labels[0]]);
  });

  test("refuses labels that do not fit", () => {
    expectError(() => toArrow(oneHot([0], 2), arrow, { labels: ["a"] }), "shape", "1 labels need");
    expectError(() => toArrow(dense([[1]]), arrow, { labels: ["a"] }), "dtype", "one-hot");
  });
});
