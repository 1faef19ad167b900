// What version 2 of the format adds: memory that arrays share, long lists, and the kinds that families describe.
import {
  add,
  dense,
  diagonal,
  matmul,
  offset,
  reshape,
  sum,
  toArray,
  transpose,
} from "@structured-arrays/core";
import { load, revive, save } from "@structured-arrays/core/io";
import { makeDense } from "@structured-arrays/core/protocol";
import { adam, grad } from "@structured-arrays/projection/autodiff";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { permutation, permutationFamily } from "../../examples/family/permutation";
import { expectError } from "../support/errors";
import { edited, fixture, split, TREE, tensorNames, VERSION } from "./files";
import { sampleArrays, samples } from "./samples";

const versionOf = (file: Uint8Array) => split(file).header.__metadata__[VERSION];
const families = [permutationFamily];

test("a file that needs none of it is of version 1", () => {
  const buffer = new Float32Array(4);
  const apart = [dense(buffer.subarray(0, 2)), dense(buffer.subarray(2))];
  const file = save({ ...sampleArrays(), apart, labels: Array(100_000).fill("word") });
  expect(versionOf(file)).toBe("1");
});

test("the stored file of version 2 opens", () => {
  const { flat, square, tail, order, labels } = load(fixture("version-2"), { families });
  expect([toArray(square), tail, order, labels]).toStrictEqual([
    [
      [1, 2],
      [3, 4],
    ],
    Float32Array.of(3, 4),
    permutation([1, 2, 0]),
    ["a", null, Number.NaN, "naïve"],
  ]);
  expect(square.data).toBe(flat.data);
  expect(tail.buffer).toBe(flat.data.buffer);
});

describe("shared memory", () => {
  test("a parameter and its reshape train after loading as they do without a break", () => {
    const model = () => {
      const w = dense([1, 2, 3, 4, 5, 6]);
      return { w, matrix: reshape(w, [2, 3]), flipped: transpose(reshape(w, [3, 2])) };
    };
    const gradient = grad(({ w, matrix, flipped }) => add(sum(w), sum(matmul(matrix, transpose(flipped)))));
    const train = (params) => adam({ learningRate: 0.1 }).step(params, gradient(params));
    const file = save(model());
    expect([tensorNames(file), versionOf(file)]).toEqual([["w"], "2"]);
    expect(train(load(file))).toEqual(train(model()));
  });

  test.each(["sparse", "rowSparse"])("a %s array shares its values with its reshape", (name) => {
    const x = samples[name][0]();
    const view = reshape(x, [...x.shape, 1]);
    const [first, second] = load(save([x, view]));
    expect([first, second]).toEqual([x, view]);
    expect(second.values === first.values).toBe(view.values === x.values);
  });

  test("any views of one buffer see each other's writes as before", () => {
    const range = fc.tuple(fc.nat(12), fc.nat(6), fc.boolean());
    const property = fc.property(fc.array(range, { maxLength: 6 }), fc.boolean(), (ranges, copy) => {
      const buffer = Int32Array.from({ length: 12 }, (_, i) => i);
      const tree = ranges.map(([start, length, isArray]) => {
        const part = buffer.subarray(start, start + length);
        return isArray ? makeDense("int32", [part.length], part) : part;
      });
      const file = save(tree);
      expect(split(file).body.length).toBeLessThanOrEqual(buffer.byteLength);
      const loaded = load(file, { copy });
      for (let i = 0; i < tree.length; i++) {
        expect(loaded).toEqual(tree);
        for (const x of [tree[i], loaded[i]]) (x.data ?? x).fill(-i);
      }
    });
    fc.assert(property, { seed: 1 });
  });

  test.each([
    [{ start: -1 }, "views 2 elements from -1"],
    [{ start: 1 }, "views 2 elements from 1, of 2"],
    [{ length: "2" }, 'views "2" elements'],
    [{ length: 1 }, "has 1 elements of data and needs 2"],
    [{ tensor: "absent" }, "missing"],
    [{ tensor: "2" }, "its tensor is I32"],
  ])("a view with %j is refused", (change, problem) => {
    const x = dense([1, 2]);
    const file = save([x, reshape(x, [2, 1]), Int32Array.of(1, 2)]);
    const damaged = edited(file, ({ tree }) => Object.assign(tree[1].array.data.view, change));
    expectError(() => load(damaged), "format", problem);
  });
});

describe("long lists", () => {
  const labels = Array.from({ length: 9000 }, (_, i) => `${i}\n\ud800é`.padEnd(1000, "x"));

  test("leave the header, with whatever they hold", () => {
    const x = dense([1, 2]);
    const tree = { before: x, list: [...labels, Number.NaN, { again: x, view: reshape(x, [1, 2]) }, labels] };
    const file = save(tree);
    expect([versionOf(file), split(file).header.__metadata__[TREE].length < 500]).toEqual(["2", true]);
    const loaded = load(file);
    expect(loaded).toEqual(tree);
    expect(loaded.list.at(-2).view.data).toBe(loaded.before.data);
  });

  test.each([
    ["[1]", "not lines of JSON"],
    ["1\n", "not lines of JSON"],
    ['[{"list":"value"}]\n', "used twice"],
  ])("the lines %j are refused", (text, problem) => {
    const damaged = edited(save([Buffer.from(text)]), ({ header, tree }) => {
      header.value = header[0];
      delete header[0];
      tree[0] = { list: "value" };
    });
    expectError(() => load(damaged), "format", problem);
  });
});

describe("a family that lists its fields", () => {
  const p = permutation([2, 0, 1]);

  test("keeps its kind in a file and through postMessage, alone or inside another array", () => {
    const tree = { p, again: p, shifted: offset(p, [1, 1]) };
    const file = save(tree);
    expect(tensorNames(file)).toEqual(["p.order"]);
    expect(load(file, { families })).toStrictEqual(tree);
    expect(revive(structuredClone(tree), families)).toStrictEqual(tree);
    expectError(() => load(file), "format", 'tree.p has the kind "permutation"; add its family');
  });

  test.each([
    [({ write }) => write("order", Int32Array.of(1, 1)), "each integer from 0 to 2 once"],
    [
      ({ tree }) => Object.assign(tree.array, { shape: [4, 4] }),
      "do not make an array of its dtype and shape",
    ],
    [({ tree }) => Object.assign(tree.array, { dtype: "int32" }), "do not make an array"],
    [({ tree }) => Object.assign(tree.array, { order: [2, 0, 1] }), "names no tensor"],
    [({ header }) => Object.assign(header.order, { dtype: "F32" }), "its tensor is F32"],
  ])("is checked against damage %#", (change, problem) => {
    expectError(() => load(edited(save(p), change), { families }), "format", problem);
  });

  const fields = { scale: "number", at: "integers", inner: "array", values: "values", parts: "other" };
  const family = {
    version: 1,
    rules: {},
    fields: { mixed: fields },
    rebuild: (x) => (x.kind === "mixed" && x.parts.list.length ? { ...x, family } : undefined),
  };
  const values = Float32Array.of(1, 2);
  const mixed = {
    ...{ kind: "mixed", dtype: "float32", shape: [2], family },
    ...{ scale: -Infinity, at: [-1], inner: diagonal([3]), values, parts: { list: ["a", values] } },
  };

  test("may have fields of every type", () => {
    const loaded = load(save(mixed), { families: [family] });
    expect(loaded).toStrictEqual(mixed);
    expect(loaded.parts.list[1]).toBe(loaded.values);
  });

  test.each([
    [{ scale: "1" }, 'not of the type "number"'],
    [{ at: [0.5] }, 'not of the type "integers"'],
    [{ inner: 3 }, 'not of the type "array"'],
    [{ parts: null }, "is refused by its family"],
  ])("refuses %j on the way out and on the way in", (change, problem) => {
    expectError(() => save({ ...mixed, ...change }), "format", problem);
    const damaged = edited(save(mixed), ({ tree }) => Object.assign(tree.array, change));
    expectError(() => load(damaged, { families: [family] }), "format", problem);
  });
});
