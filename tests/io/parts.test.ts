// Reading a part of a file, and the 8-bit floats that other programs write.
import { dense, toArray } from "@structured-arrays/core";
import { load, readMetadata, revive, save } from "@structured-arrays/core/io";
import { describe, expect, test } from "vitest";
import { expectError } from "../support/errors";
import { join, split } from "./files";

test.each([
  [
    "F8_E4M3",
    { 0: 0, 1: 2 ** -9, 8: 2 ** -6, 56: 1, 120: 256, 126: 448, 127: NaN, 128: -0, 196: -3, 255: NaN },
  ],
  ["F8_E5M2", { 1: 2 ** -16, 60: 1, 123: 57344, 124: Infinity, 125: NaN, 128: -0, 252: -Infinity }],
  ["F8_E4M3FNUZ", { 0: 0, 1: 2 ** -10, 64: 1, 127: 240, 128: NaN, 255: -240 }],
  ["F8_E5M2FNUZ", { 1: 2 ** -17, 64: 1, 127: 57344, 128: NaN, 255: -57344 }],
  ["F8_E8M0", { 0: 2 ** -127, 127: 1, 254: 2 ** 127, 255: NaN }],
])("%s widens to float32", (dtype, values) => {
  const bytes = Uint8Array.from(Object.keys(values), Number);
  const { x } = load(join({ x: { dtype, shape: [bytes.length], data_offsets: [0, bytes.length] } }, bytes));
  expect([x.dtype, [...x.data]]).toEqual(["float32", Object.values(values)]);
});

describe("only", () => {
  const header = {
    complex: { dtype: "C64", shape: [1], data_offsets: [0, 8] },
    bytes: { dtype: "U8", shape: [2], data_offsets: [8, 10] },
  };
  const foreign = join(header, Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 5, 6));

  test("passes over tensors that cannot be read", () => {
    expectError(() => load(foreign), "format", "name the others in { only }");
    expect(load(foreign, { only: ["bytes", "bytes"] })).toEqual({ bytes: dense(Int32Array.of(5, 6)) });
    expect(load(foreign, { only: [] })).toEqual({});
  });

  test("picks tensors from a saved tree", () => {
    const file = save({ layers: [{ weight: dense([[1, 2]]), bias: dense([3]) }], step: 1 });
    const picked = load(file, { only: ["layers.0.weight"] });
    expect([Object.keys(picked), toArray(picked["layers.0.weight"])]).toEqual([
      ["layers.0.weight"],
      [[1, 2]],
    ]);
  });

  test("refuses a name that the file lacks, and what is no list", () => {
    expectError(
      () => load(foreign, { only: ["byte"] }),
      "format",
      'no tensor "byte"; it has ["complex", "bytes"]',
    );
    expectError(() => load(foreign, { only: "bytes" }), "format", "use a list of tensor names");
  });
});

test("readMetadata needs the header alone, and says how long that is", () => {
  const file = save(dense([1, 2]), { metadata: { note: "a" } });
  const end = file.length - split(file).body.length;
  expect([end, end + 3].map((length) => readMetadata(file.subarray(0, length)))).toEqual([
    { note: "a" },
    { note: "a" },
  ]);
  expectError(() => readMetadata(file.subarray(0, 8)), "format", `its header ends at ${end}`);
});

test("unknown arguments and options are refused, and map passes the item alone", () => {
  expectError(() => save(1, { meta: {} }), "format", "no option meta");
  expectError(() => load(save(1), { family: [] }), "format", "no option family");
  expectError(() => readMetadata(save(1), true), "dtype", "got 2 arguments");
  expect([1, "a"].map(save).map(load).map(revive)).toEqual([1, "a"]);
});
