import {
  type AnyArray,
  add,
  astype,
  clip,
  concat,
  cos,
  dense,
  diagonal,
  dot,
  exp,
  get,
  jit,
  matmul,
  mul,
  type Operand,
  rand,
  reshape,
  roll,
  scatterAdd,
  sin,
  slice,
  sqrt,
  square,
  sum,
  symmetric,
  take,
  toArray,
  type toDense,
  vmap,
} from "@structured-arrays/core";
import * as small from "@structured-arrays/static";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../../../tests/support/errors";
import { expectEachClose } from "../../../../../tests/support/values";
import { noTangent } from "../../../src";
import { customVjp, grad, hessian, jacobian, jvp, type TracedTree } from "../../../src/autodiff";
import { positive, values } from "../../helpers";

const neighbours = (x: AnyArray) => mul(x, sin(roll(x, 1)));

describe.each(["forward", "reverse"] as const)("in %s mode", (mode) => {
  test("a tree of outputs has a tree of inputs in each leaf, and f runs once", () => {
    let runs = 0;
    const x = { a: dense([1, 2]), k: 3, name: "n" };
    const found = jacobian(
      ({ a, k }: TracedTree<typeof x>, scale: number) => {
        runs++;
        return [mul(a, k), mul(sum(a), scale), dense([7])] as const;
      },
      { mode },
    )(x, 10);
    expect(runs).toBe(1);
    expect(toArray(found[0].a)).toEqual([
      [3, 0],
      [0, 3],
    ]);
    expect(values(found[0].k)).toEqual([1, 2]);
    expect(values(found[1].a)).toEqual([10, 10]);
    expect(found[1].k).toBe(0);
    expect(toArray(found[2].a)).toEqual([[0, 0]]);
    expect(found[0].name).toBe(noTangent);
  });

  test("dtypes follow the output, and arrays may be empty", () => {
    for (const n of [3, 100]) {
      expect(jacobian(neighbours, { mode })(rand([n], { dtype: "float32" })).dtype).toBe("float32");
      expect(jacobian(neighbours, { mode })(astype(positive([n]), "int32")).dtype).toBe("float64");
    }
    expect(jacobian((x) => concat([x, dense([1])]), { mode })(rand([0])).shape).toEqual([1, 0]);
    expect(jacobian((x) => slice(x, 0, 0, 0), { mode })(rand([40])).shape).toEqual([0, 40]);
  });

  test("constants of a narrower dtype cost no precision", () => {
    const x = positive([40]);
    for (const dtype of ["float32", "int32", "bool"] as const) {
      const scales = astype(mul(positive([40], 2), 3), dtype);
      const f = (y: AnyArray) => roll(mul(mul(mul(y, 1e-60), scales), 1e60), 1);
      expectEachClose(matmul(jacobian(f, { mode })(x), x), f(x), 1e-14);
    }
  });

  test("a small static function has a static Jacobian, also under jit", () => {
    const v = small.svector([1, 2, 3]);
    const slopes = jacobian((x: small.SVector<3>) => small.cross(v, x), { mode });
    for (const found of [slopes(v), jit(slopes)(v)]) {
      expect(found.kind).toBe("static");
      expectEachClose(found, [0, -3, 2, 3, 0, -1, -2, 1, 0]);
    }
  });

  test("a structured input varies only as its kind allows", () => {
    const u = dense([1, 10]);
    const slopes = jacobian((a) => matmul(a, u), { mode });
    expectEachClose(slopes(diagonal([1, 2])), [1, 0, 0, 0, 0, 0, 0, 10]);
    expectEachClose(
      slopes(
        symmetric([
          [1, 2],
          [2, 3],
        ]),
      ),
      [1, 5, 5, 0, 0, 0.5, 0.5, 10],
    );
  });

  test.each([3, 100])("structural zeros stay exact beside NaN, in %i elements", (n) => {
    const x = concat([dense([-1]), positive([n - 1])]);
    const found = values(jacobian((y) => sqrt(roll(y, 1)), { mode })(x));
    expect(found.filter(Number.isNaN)).toHaveLength(1);
    expect(found.filter((slope) => slope !== 0)).toHaveLength(n);
  });

  test("results share no memory with each other or with later calls", () => {
    const matrix = positive([40, 40]);
    const slopes = jacobian((x) => Array(2).fill(matmul(matrix, exp(x))) as AnyArray[], { mode });
    for (let call = 0; call < 3; call++) {
      const [first, second] = slopes(positive([40]));
      const expected = values(first);
      (second as ReturnType<typeof toDense>).data.fill(0);
      slopes(positive([40], 2));
      expect(values(first)).toEqual(expected);
    }
  });
});

describe.each([4, 60])("with %i elements, it nests", (n) => {
  const [x, t] = [positive([n]), positive([n], 2)];
  const slopes = (y: AnyArray) => jacobian(neighbours)(y);

  test("inside jvp, grad and itself", () => {
    const moved = jvp(slopes, [x], [t]);
    expect(moved.value.kind).toBe(slopes(x).kind);
    const second = hessian(neighbours)(x);
    expectEachClose(moved.tangent, matmul(second, t));
    expectEachClose(jacobian(slopes)(x), second);
    expectEachClose(dot(grad((y) => sum(slopes(y)))(x), t), sum(moved.tangent));
  });

  test("around grad, vmap and jit", () => {
    const loss = (y: AnyArray) => sum(neighbours(y));
    expectEachClose(jacobian(grad(loss))(x), hessian(loss)(x));
    expectEachClose(jacobian(jit(neighbours))(x), slopes(x));
    expectEachClose(jacobian((y) => reshape(vmap(neighbours)(reshape(y, [1, n])), [n]))(x), slopes(x));
  });

  test("inside jit, with indices that change from call to call", () => {
    const gather = jacobian((y, at: AnyArray) => square(take(y, at, 0)));
    const compiled = jit(gather);
    for (const at of [dense([0, 1, 2, 3, 3]), dense([3, 3, 1, 0, 2])]) {
      expect(compiled(x, at).kind).toBe(gather(x, at).kind);
      expectEachClose(compiled(x, at), gather(x, at));
    }
  });
});

describe("customVjp", () => {
  const sine = customVjp(
    (x: Operand) => sin(x),
    (x) => ({ value: sin(x), pullback: (dy) => [clip(mul(dy, cos(x)), -0.5, 0.5)] }),
  );
  const x = positive([50]);

  test("is taken in reverse, and keeps structure", () => {
    const found = jacobian(sine)(x);
    expect(found.kind).toBe("diagonal");
    expectEachClose(found, diagonal(clip(cos(x), -0.5, 0.5)));
  });

  test("refuses forward mode", () => {
    expectError(() => jacobian(sine, { mode: "forward" })(x), "autodiff", /reverse/);
  });
});

test("a Hessian through the sum of a sparse array keeps its precision", () => {
  const x = dense([0.3, 0.4]);
  const found = hessian((y) => sin(sum(square(scatterAdd(y, [3, 7], 0, 100)))))(x);
  expectEachClose(found, hessian((y) => sin(sum(square(y))))(x), 1e-14);
});

test("numbers give numbers", () => {
  expect(jacobian((x) => mul(x, x))(3)).toBe(6);
  expect(hessian((x) => mul(x, mul(x, x)))(3)).toBe(18);
  expectEachClose(hessian((x) => add(mul(get(x, [0]), get(x, [1])), 1))(dense([5, 7])), [0, 1, 1, 0]);
});

test("bad input is refused", () => {
  expectError(() => jacobian(3 as never), "dtype", /^jacobian: expected a function/);
  expectError(() => jacobian(sin, { mode: "fast" as never }), "format", /forward/);
  expectError(() => hessian(sin, { sparse: true } as never), "format", /no option sparse/);
  expectError(() => jacobian(() => undefined)(1), "dtype", /must return/);
});
