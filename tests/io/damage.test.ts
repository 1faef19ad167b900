import { dense, get, toDense } from "@structured-arrays/core";
import { load, save } from "@structured-arrays/core/io";
import { fail } from "@structured-arrays/core/protocol";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectError } from "../support/errors";
import { edited, fixture, join, split, TREE, VERSION } from "./files";
import { families, samples } from "./samples";

const expectRefused = (file, text: string) => expectError(() => load(file, { families }), "format", text);
const withTree = (text: string) => join({ __metadata__: { [VERSION]: "1", [TREE]: text } });
const floats = (start: number, end: number, shape = [(end - start) / 4]) => ({
  dtype: "F32",
  shape,
  data_offsets: [start, end],
});

describe("the container", () => {
  test("cut at any byte", () => {
    const file = fixture("version-1");
    for (let length = 0; length < file.length; length++) expectRefused(file.subarray(0, length), "truncated");
  });

  test.each([
    ["version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "git lfs pull"],
    ["\ufeff\n<!DOCTYPE html><title>404</title>", "HTML"],
    ["PK\x03\x04\x14\x00\x08\x00", "zip"],
    ["Entry not found", 'starts with "Entry not found"'],
  ])("another file in its place: %j", (text, advice) => {
    expectRefused(Buffer.from(text), advice);
  });

  test.each(["model.safetensors", undefined, Promise.resolve(), [1, 2]])("no bytes at all: %s", (source) => {
    expectRefused(source, "expected a file's bytes");
  });

  test.each([
    [[], 0, "not a JSON object"],
    [{ __metadata__: { step: 1 } }, 0, "not a record of strings"],
    [{ a: null }, 0, "is not an object"],
    [{ a: { ...floats(0, 4), dtype: "constructor" } }, 4, "element type"],
    [{ a: { ...floats(0, 4), dtype: "F6_E2M3" } }, 4, '"F6_E2M3", which cannot be read'],
    [{ a: floats(0, 4, [-1, -1]) }, 4, "has the shape"],
    [{ a: floats(0, 4, [0.5, 2]) }, 4, "has the shape"],
    [{ a: floats(0, 0, [2 ** 40, 2 ** 40, 0]) }, 0, "has the shape"],
    [{ a: floats(0, 4, [2 ** 30]) }, 4, "does not fill"],
    [{ a: floats(0, 2 ** 40) }, 4, "truncated"],
    [{ a: floats(-4, 0) }, 4, "has the offsets"],
    [{ a: floats(0, 8), b: floats(4, 8) }, 8, "overlaps"],
    [{ a: floats(0, 8), b: floats(0, 8) }, 8, "overlaps"],
    [{ a: floats(4, 8) }, 8, "gap"],
    [{ a: floats(0, 4) }, 6, "2 bytes follow"],
    [{ __metadata__: { [VERSION]: "1" } }, 0, "missing or is not JSON"],
    [{ __metadata__: { [TREE]: "1" } }, 0, "format version undefined"],
  ])("the header %j", (header, bodyLength, problem) => {
    expectRefused(join(header, new Uint8Array(bodyLength)), problem);
  });
});

describe("the tree", () => {
  test.each([
    ["{", "not JSON"],
    ["{}", "no value that the format knows"],
    ['{"constant":"toString"}', "no value that the format knows"],
    ['{"record":[]}', "no value that the format knows"],
    ['{"same":0}', "no value that the format knows"],
    ['{"same":"length"}', "no value that the format knows"],
    ['{"tensor":"a"}', '"a", which is missing'],
  ])("%s", (text, problem) => {
    expectRefused(withTree(text), problem);
  });

  test("nested too deep for any stack", () => {
    expectRefused(withTree(`${"[".repeat(1e5)}${"]".repeat(1e5)}`), "nested more than 100 deep");
  });

  test("holds an array that its family refuses", () => {
    const strict = { version: 1, rules: {}, rebuild: () => fail("limit", "strict", "too large") };
    expectError(() => load(save(samples.eye[0]()), { families: [strict] }), "format", "strict: too large");
  });

  test("uses a tensor twice, or not at all", () => {
    const file = save([dense([1, 2])]);
    expectRefused(
      edited(file, ({ tree }) => tree.push(tree[0])),
      "used twice",
    );
    expectRefused(
      edited(file, ({ tree }) => tree.pop()),
      'does not use the tensor "0"',
    );
  });
});

describe("each kind's invariants", () => {
  const fileOf = (name: string) => save(samples[name][0]());

  test.each([
    ["flags", "value", Uint8Array.of(2), "is bool and holds 2"],
    ["upper", "values", Float32Array.of(1, 2, 3), "holds 3 at [1, 0]"],
    ["lower", "values", Float32Array.of(1, 2), "holds 2 at [0, 1]"],
    ["symmetric", "values", Float32Array.of(1, 9), "where 9 belongs"],
    ["sparse", "positions", Float64Array.of(5, 1), "position 1 after 5"],
    ["sparse", "positions", Float64Array.of(1, 1), "position 1 after 1"],
    ["sparse", "positions", Float64Array.of(1, 6), "position 6, outside"],
    ["sparse", "positions", Float64Array.of(0.5), "position 0.5"],
    ["sparse", "positions", Float64Array.of(Number.NaN), "position NaN"],
    ["rowSparse", "rows", Int32Array.of(2, 2), "row 2 twice"],
    ["rowSparse", "rows", Int32Array.of(3), "row 3, outside"],
    ["columns", "parent.rows", Int32Array.of(-1), "tree.parent (rowSparse) has the row -1"],
    ["oneHot", "indices", Int32Array.of(3), "class 3, of 3"],
    ["oneHot", "indices", Int32Array.of(-2), "class -2"],
  ])("%s with other %s: %s", (name, tensor, values, problem) => {
    expectRefused(
      edited(fileOf(name), ({ write }) => write(tensor, values)),
      problem,
    );
  });

  test("a byte that is not a truth value, wherever it lies and however the file is aligned", () => {
    const file = save(dense(new Uint8Array(11)));
    for (let at = 0; at < 11; at++) {
      const damaged = file.with(file.length - 1 - at, 2 << (at % 7));
      expectRefused(damaged, "is bool and holds");
      const shifted = Uint8Array.of(0, ...damaged).subarray(1);
      expectError(() => load(shifted, { copy: false }), "format", "is bool and holds");
    }
  });

  const lookalike = { record: { kind: "dense", dtype: "float32", shape: [2, 2], data: [] } };
  const lazy = { array: { kind: "eye", dtype: "float32", shape: [2, 2] } };

  test.each([
    ["dense", { kind: "gpu" }, "has the kind"],
    ["dense", { dtype: "int32" }, "its tensor is F32"],
    ["dense", { shape: [1e9, 2] }, "has 4 elements of data and needs 2000000000"],
    ["dense", { shape: [4, 1] }, "its tensor is [2, 2]"],
    ["dense", { data: [1, 2, 3, 4] }, "names no tensor"],
    ["static", { shape: [3] }, "needs 3"],
    ["upper", { shape: [1, 4] }, "not a square"],
    ["transposed", { shape: [4, 1] }, "does not fit its parent"],
    ["transposed", { parent: lookalike }, "is a record"],
    ["transposed", { parent: lazy }, "does not fit its parent"],
    ["diagonal", { dtype: "float32" }, "does not fit its diagonal"],
    ["diagonal", { values: null }, "does not fit its diagonal"],
    ["offset", { origin: [0] }, "has the origin [0]"],
    ["rowSparse", { shape: [3, 3] }, "needs 6"],
    ["fill", { shape: [1e9, 1e9] }, "has the shape"],
    ["fill", { dtype: "int32" }, "has the value -Infinity"],
    ["fill", { value: "1" }, 'has the value "1"'],
    ["zeros", { value: 1 }, "has the value 1"],
    ["ones", { value: 0 }, "has the value 0"],
    ["eye", { shape: [2] }, "not a matrix"],
    ["oneElement", { index: [2, 0] }, "has the index [2, 0]"],
    ["oneHot", { dtype: "float32" }, "not bool"],
    ["oneHot", { shape: [2], axis: 1 }, "class axis 1"],
  ])("%s with %j", (name, fields, problem) => {
    expectRefused(
      edited(fileOf(name), ({ tree }) => Object.assign(tree.array, fields)),
      problem,
    );
  });
});

describe("seeded corruption gives a format error, or sound arrays that are no larger than the file", () => {
  const file = fixture("version-1");

  function storedBytes(value: unknown): number {
    if (ArrayBuffer.isView(value)) return value.buffer.byteLength;
    return Object(value) === value
      ? Object.values(value).reduce((total, item) => total + storedBytes(item), 0)
      : 0;
  }

  /** Whether the file was refused. */
  function check(damaged: Uint8Array): boolean {
    let tree: unknown;
    try {
      tree = load(damaged, { families });
    } catch (error) {
      expect([error.code, error.message.length < 400], error.stack).toEqual(["format", true]);
      return true;
    }
    expect(storedBytes(tree)).toBeLessThan(damaged.length);
    for (const x of Object.values(tree?.arrays ?? {})) {
      if (!x?.kind || x.origin || x.shape.reduce((size, length) => size * (length || 1), 1) > 1e4) continue;
      // Reading one element and reading all take different paths, which agree only if the invariants hold.
      const { data, shape } = toDense(x);
      if (data.length)
        expect(
          get(
            x,
            shape.map((length) => length - 1),
          ) + 0,
        ).toBe(data.at(-1) + 0);
    }
    return false;
  }

  function expectBothOutcomes(files: Uint8Array[]): void {
    expect(new Set(files.map(check))).toEqual(new Set([true, false]));
  }

  test.each([
    ["anywhere", 0],
    ["in the tensors", file.length - split(file).body.length],
  ])("bytes overwritten %s", (_, min) => {
    const edit = fc.tuple(fc.noBias(fc.integer({ min, max: file.length - 1 })), fc.nat(255));
    const damaged = fc
      .sample(fc.array(edit, { minLength: 1, maxLength: 3 }), { seed: 2, numRuns: 700 })
      .map((edits) => {
        const copy = Buffer.from(file);
        for (const [at, byte] of edits) copy[at] = byte;
        return copy;
      });
    expectBothOutcomes(damaged);
  });

  test("values replaced in the header and the tree", () => {
    const slots = (node) =>
      Object(node) === node ? Object.keys(node).flatMap((key) => [[node, key], ...slots(node[key])]) : [];
    const odd = fc.constantFrom(
      null,
      -1,
      0,
      1,
      3,
      0.5,
      2 ** 31,
      2 ** 53,
      "",
      "bool",
      "F16",
      "static",
      "oneHot",
      [],
      [[]],
      [2 ** 30],
      {},
      { same: 0 },
      { constant: "NaN" },
      { tensor: "bytes" },
      undefined,
    );
    const damaged = fc
      .sample(fc.tuple(fc.noBias(fc.nat()), odd), { seed: 3, numRuns: 1500 })
      .map(([pick, value]) =>
        edited(file, ({ header: { __metadata__, ...tensors }, tree }) => {
          const all = [...slots(tree), ...Object.values(tensors).flatMap(slots)];
          const [node, key] = all[pick % all.length];
          node[key] = value;
        }),
      );
    expectBothOutcomes(damaged);
  });
});
