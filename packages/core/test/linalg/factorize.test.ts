import { afterEach, expect, test, vi } from "vitest";
import { expectError } from "../../../../tests/support/errors";
import { expectClose } from "../../../../tests/support/values";
import {
  add,
  astype,
  banded,
  dense,
  det,
  diagonal,
  factorize,
  inv,
  lower,
  mul,
  randn,
  slogdet,
  solve,
  stack,
  symmetric,
  toDense,
  transpose,
} from "../../src";
import * as denseFactors from "../../src/linalg/dense/factors";
import * as sparseFactors from "../../src/linalg/sparse/factor";
import { freeLaplacian, stencil } from "./sparse-matrices";
import { identity } from "./support";

const n = 144;
const random = (shape: number[], seed = 1) => randn(shape, { seed, dtype: "float64" });
const full = add(mul(random([n, n]), 0.02), identity(n));
const FACTORED = {
  dense: full,
  transposed: transpose(full),
  symmetric: symmetric(full),
  float32: astype(full, "float32"),
  sparse: stencil([12, 12], 4, 0.3),
  banded: banded([random([n - 2]), 0.1, 2, 1], [-2, 0, 1, 3], [n, n]),
  stack: stack([full, mul(transpose(full), 2)]),
  "sparse stack": stack([stencil([12, 12], 4, 0.3), stencil([12, 12], 5)]),
};
const OTHERS = {
  tridiagonal: banded([-1, 3, 0.5], [-1, 0, 1], [n, n]),
  lower: lower(full),
  diagonal: diagonal(random([n])),
};
const flip = (a) => transpose(a, a.shape.length > 2 ? [0, 2, 1] : [1, 0]);

afterEach(() => vi.restoreAllMocks());

test.each(Object.entries({ ...FACTORED, ...OTHERS }))("%s keeps its kind and its answers", (_, a) => {
  const f = factorize(a);
  expect([f.kind, f.dtype, inv(f).kind]).toEqual([a.kind, a.dtype, inv(a).kind]);
  for (const b of [random([n]), random([n, 3])]) {
    expectClose(solve(f, b), solve(toDense(a), b), 1e-9);
    expectClose(solve(flip(f), b), solve(flip(toDense(a)), b), 1e-9);
  }
  expectClose(inv(f), inv(toDense(a)), 1e-6);
  expectClose(astype(slogdet(f).logAbsDet, "float64"), astype(slogdet(toDense(a)).logAbsDet, "float64"));
});

test.each(Object.entries(FACTORED))("%s is factorised once", (_, a) => {
  const spies = [vi.spyOn(denseFactors, "factorise"), vi.spyOn(sparseFactors, "factorSparse")];
  const count = () => spies[0].mock.calls.length + spies[1].mock.calls.length;
  const f = factorize(a);
  expect(count()).toBe(a.shape.length > 2 ? 2 : 1);
  for (const same of [f, flip(f), factorize(f)])
    [solve(same, random([n])), inv(same), det(same), slogdet(same)];
  expect(count()).toBe(a.shape.length > 2 ? 2 : 1);
});

test("writing to the matrix or to the result never leaves stale factors", () => {
  const a = astype(full, "float64");
  const b = random([n]);
  const f = factorize(a);
  mul(a, 2, a);
  expectClose(solve(f, b), solve(full, b));
  mul(f, 2, f);
  expectClose(solve(f, b), solve(a, b));
  const s = factorize(FACTORED.sparse);
  const flipped = transpose(s);
  s.values[0] = 9;
  expectClose(solve(s, b), solve(toDense(s), b));
  expectClose(solve(flipped, b), solve(toDense(flipped), b));
});

test("it refuses a matrix that has no factors", () => {
  for (const a of [
    dense([
      [1, 2],
      [2, 4],
    ]),
    diagonal([1, 0]),
    freeLaplacian([12, 12], () => 1),
    mul(full, 0),
  ])
    expectError(() => factorize(a), "singular", "factorize:");
  expectError(() => factorize(random([3, 2])), "shape");
});
