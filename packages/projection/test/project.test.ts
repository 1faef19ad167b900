import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import {
  add,
  dense,
  diagonal,
  dot,
  type HostArray,
  mul,
  offset,
  rowSparse,
  sparse,
  sum,
  symmetric,
  toArray,
  toDense,
  transpose,
  upper,
} from "@structured-arrays/core";
import { eye, fill, oneElement, oneElementLike, zeros } from "@structured-arrays/fill";
import { oneHot } from "@structured-arrays/onehot";
import { noTangent, projectTo, zeroTangent } from "@structured-arrays/projection";
import { grad } from "@structured-arrays/projection/autodiff";
import { smatrix, svector } from "@structured-arrays/static";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";
import { expectEachClose } from "../../../tests/support/values";
import { everyKind, retyped, varying } from "./helpers";

const square = [
  [1, 2],
  [4, 3],
];

describe("static, dense and diagonal", () => {
  test("static with static stays static", () => {
    const result = projectTo(svector([1, 2]))(svector([3, 4]));
    expect([result.kind, result.data]).toEqual(["static", [3, 4]]);
  });
  test("dense with dense stays dense, and is not copied", () => {
    const tangent = dense([3, 4]);
    expect(projectTo(dense([1, 2]))(tangent)).toBe(tangent);
  });
  test("static with dense becomes static", () => {
    const result = projectTo(svector([1, 2]))(dense([3, 4]));
    expect([result.kind, result.data]).toEqual(["static", [3, 4]]);
  });
  test("static with diagonal is right in value", () => {
    const result = projectTo(smatrix(square))(diagonal([5, 6]));
    expect([result.kind, result.data]).toEqual(["static", [5, 0, 0, 6]]);
  });
  test("dense with static stays static, and is not copied", () => {
    const tangent = svector([3, 4]);
    expect(projectTo(dense([1, 2]))(tangent)).toBe(tangent);
  });
  test("diagonal with static becomes diagonal, over a static vector", () => {
    const result = projectTo(diagonal([1, 1]))(smatrix(square));
    expect([result.kind, result.values.kind, result.values.data]).toEqual(["diagonal", "static", [1, 3]]);
    expect(result.values.family).toBe(svector([0]).family);
  });
});

describe("shapes and dtypes", () => {
  test("trailing axes of length 1 are dropped or added, and the kind stays", () => {
    const column = [
      dense([[1], [2], [3]]),
      fill(2, [3, 1]),
      oneElement(2, [1, 0], [3, 1]),
      smatrix([[1], [2], [3]]),
      sparse({ shape: [3, 1], rows: [2], cols: [0], values: [5] }),
      rowSparse({ shape: [3, 1], rows: [2], values: [5] }),
    ];
    for (const tangent of column) {
      for (const shape of [[3], [3, 1, 1]]) {
        const result = projectTo(zeros(shape))(tangent);
        expect([result.kind, result.shape]).toEqual([tangent.kind, shape]);
        expect(toDense(result).data).toEqual(toDense(tangent).data);
      }
    }
  });
  test("any other mismatch is a shape error", () => {
    expectError(
      () => projectTo(dense([1, 2, 3]))(dense([[1, 2, 3]])),
      "shape",
      /\[1, 3\] does not fit \[3\]/,
    );
    expectError(() => projectTo(dense([1, 2]))(1), "shape");
    expectError(() => projectTo(1)(dense([1, 2])), "shape");
    expectError(() => projectTo(dense([1]))("1"), "dtype");
  });
  test("integer primals take float64 and float32 primals float32, in the tangent's own kind", () => {
    for (const [name, make] of Object.entries(varying)) {
      const tangent = make(3, 1);
      const narrow = projectTo(zeros([3, 3], { dtype: "float32" }))(tangent);
      expect([narrow.kind, narrow.dtype], name).toEqual([tangent.kind, "float32"]);
      expectEachClose(narrow, tangent, 1e-6);
      const wide = projectTo(zeros([3, 3], { dtype: "int32" }))(narrow);
      expect([wide.kind, wide.dtype], name).toEqual([tangent.kind, "float64"]);
    }
  });
  test("numbers take numbers", () => {
    expect(projectTo(1)(2.5)).toBe(2.5);
    expect(projectTo(1)(dense([[7]]))).toBe(7);
  });
  test("empty arrays project", () => {
    for (const primal of [diagonal([]), upper(zeros([0, 0])), zeros([0, 0])]) {
      expect(projectTo(primal)(fill(Number.NaN, [0, 0])).shape).toEqual([0, 0]);
    }
  });
});

describe("structures", () => {
  test("a symmetric primal takes the mean of the tangent and its transpose", () => {
    expect(toArray(projectTo(symmetric(square))(dense(square)))).toEqual([
      [1, 3],
      [3, 3],
    ]);
  });
  test("the pattern decides, never the values", () => {
    const primal = sparse({ shape: [2, 2], rows: [0, 1], cols: [1, 1], values: [0, 9] });
    expect(toArray(projectTo(primal)(dense(square)))).toEqual([
      [0, 2],
      [0, 3],
    ]);
    expect(toArray(projectTo(eye(2))(dense(square)))).toEqual(square);
  });
  test("costs follow the pattern, at shapes too large to store", () => {
    const shape = [1e7, 1e7];
    const primal = sparse({ shape, rows: [5, 9e6], cols: [7, 1], values: [1, 1] });
    expect([...projectTo(primal)(fill(3, shape)).values]).toEqual([3, 3]);
    expect([...projectTo(primal)(oneElement(4, [9e6, 1], shape)).values]).toEqual([0, 4]);
    expect(projectTo(diagonal(fill(1, [1e7])))(fill(2, shape)).values.kind).toBe("fill");
    const rows = rowSparse({ shape: [1e9, 2], rows: [8e8, 3], values: [1, 1, 1, 1] });
    const tangent = rowSparse({ shape: [1e9, 2], rows: [3, 4], values: [1, 2, 3, 4] });
    expect([...projectTo(rows)(tangent).values]).toEqual([0, 0, 1, 2]);
  });
  test("a transposed primal has its parent's structure", () => {
    const result = projectTo(transpose(rowSparse({ shape: [3, 2], rows: [1], values: [1, 1] })))(
      dense([
        [1, 2, 3],
        [4, 5, 6],
      ]),
    );
    expect(result).toMatchObject({ kind: "transposed", parent: { kind: "rowSparse" } });
    expect(toArray(result)).toEqual([
      [0, 2, 0],
      [0, 5, 0],
    ]);
  });
  test("the result has the primal's origin", () => {
    const primal = offset(diagonal([1, 1]), [-1, 5]);
    const result = projectTo(primal)(dense(square));
    expect([result.origin, result.parent.kind, toArray(result.parent)]).toEqual([
      [-1, 5],
      "diagonal",
      [
        [1, 0],
        [0, 3],
      ],
    ]);
    expect(projectTo(primal)(result)).toBe(result);
    expect(toArray(projectTo(primal)(oneElementLike(primal, 7, [0, 6])).parent)).toEqual([
      [0, 0],
      [0, 7],
    ]);
    expect(projectTo(dense(square))(result).origin).toBeUndefined();
  });
  test("a bool primal has no tangent", () => {
    expect(projectTo(oneHot([0, 1], 2))(dense(square))).toBe(noTangent);
  });
  test("tangents that lost their family, and bare data, are taken", () => {
    const primal = { shape: [2, 2], data: new Float32Array(4) };
    for (const make of Object.values(everyKind)) {
      expectEachClose(projectTo(primal)(structuredClone(make(2, 1))), make(2, 1), 1e-6);
      expectEachClose(
        projectTo(diagonal([1, 1]))(structuredClone(make(2, 1))),
        projectTo(diagonal([1, 1]))(make(2, 1)),
      );
    }
  });
  test("a traced array is refused", () => {
    expectError(() => grad((x) => sum(projectTo(dense([1]))(x)))(dense([1])), "autodiff");
  });
  test("a projector does not keep its primal's values alive", async () => {
    setFlagsFromString("--expose-gc");
    const collect = runInNewContext("gc");
    const held = Object.values(varying).map((make) => {
      const primal = make(3, 1);
      const { data, values } = primal as { data?: object; values?: object };
      return { project: projectTo(primal), memory: new WeakRef(data ?? values ?? primal) };
    });
    await new Promise((resolve) => setTimeout(resolve));
    collect();
    expect(held.filter(({ memory }) => memory.deref())).toEqual([]);
  });
});

describe("trees", () => {
  test("lists and records project leaf by leaf", () => {
    const project = projectTo({ layers: [diagonal([1, 1]), 2], name: "net", mask: oneHot(0, 2) });
    const result = project({ layers: [dense(square), 5], name: 0, mask: dense([1, 1]) });
    expect(result).toEqual({ layers: [diagonal([1, 3]), 5], name: noTangent, mask: noTangent });
  });
  test("the markers pass through, for a leaf or a branch", () => {
    expect(projectTo(dense([1]))(zeroTangent)).toBe(zeroTangent);
    expect(projectTo({ a: [1, 2], b: 1 })({ a: noTangent, b: zeroTangent })).toEqual({
      a: noTangent,
      b: zeroTangent,
    });
  });
  test("a tangent of another outline is refused", () => {
    expectError(() => projectTo({ a: 1 })({ b: 1 }), "shape");
    expectError(() => projectTo([1, 2])([1, 2, 3]), "shape");
    expectError(() => projectTo({ a: 1 })(undefined), "dtype");
    expectError(() => projectTo({ a: new Float32Array(2) }), "dtype", /tree\.a is a Float32Array/);
  });
  test("a tree that contains itself is refused", () => {
    const loop: unknown[] = [];
    loop.push(loop);
    expectError(() => projectTo(loop), "limit");
  });
  test("keys are data", () => {
    const tree = JSON.parse('{ "__proto__": 1, "kind": 2, "shape": [3] }');
    expect(Object.entries(projectTo(tree)(tree))).toEqual(Object.entries(tree));
  });
});

describe.each(Object.keys(varying))("the projector of a %s primal", (name) => {
  const tangent = fc.tuple(fc.constantFrom(...Object.keys(everyKind)), fc.nat(99));
  test("is linear, idempotent and self-adjoint, and agrees with the dense twin", () => {
    const property = fc.property(
      fc.integer({ min: 2, max: 5 }),
      tangent,
      tangent,
      fc.constantFrom("float64", "int32"),
      (n, s, t, dtype) => {
        const project = projectTo(retyped(varying[name](n, 7), dtype)) as (x: HostArray) => HostArray;
        const [a, b] = [s, t].map(([kind, seed]) => everyKind[kind](n, seed));
        expectEachClose(project(add(mul(a, 3), b)), add(mul(project(a), 3), project(b)));
        expectEachClose(project(project(a)), project(a));
        expectEachClose(dot(project(a), b), dot(a, project(b)));
        expectEachClose(project(a), project(toDense(a)));
        expect(project(a).dtype).toBe("float64");
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
