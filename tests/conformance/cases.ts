import { readdirSync, readFileSync } from "node:fs";
import * as core from "@structured-arrays/core";
import { eye, fill, oneElement, ones, zeros } from "@structured-arrays/fill";
import { oneCold, oneHot, oneHotBatch } from "@structured-arrays/onehot";
import { projectTo } from "@structured-arrays/projection";
import { vjp } from "@structured-arrays/projection/autodiff";
import * as fixed from "@structured-arrays/static";
import { expect } from "vitest";
import { expectClose } from "../support/values";

const NON_FINITE = new Set(["NaN", "Infinity", "-Infinity"]);
const parse = (line) => JSON.parse(line, (_, value) => (NON_FINITE.has(value) ? Number(value) : value));

const stored = ({ data, shape, dtype }) => core.dense(data, shape, { dtype });
const builders = {
  dense: stored,
  static: ({ data, shape, dtype }) => fixed.sarray(data, shape, { dtype }),
  fill: ({ value, shape, dtype }) => fill(value, shape, { dtype }),
  zeros: ({ shape, dtype }) => zeros(shape, { dtype }),
  ones: ({ shape, dtype }) => ones(shape, { dtype }),
  eye: ({ shape, dtype }) => eye(shape[0], shape[1], { dtype }),
  oneElement: ({ value, index, shape, dtype }) => oneElement(value, index, shape, { dtype }),
  oneHot: ({ indices, shape, axis }) =>
    oneHot(stored({ data: indices, shape: shape.toSpliced(axis, 1), dtype: "int32" }), shape[axis], { axis }),
  diagonal: ({ data, dtype }) => core.diagonal(data, { dtype }),
  upper: (x) => core.upper(stored(x)),
  lower: (x) => core.lower(stored(x)),
  symmetric: (x) => core.symmetric(stored(x)),
  sparse: (x) => core.sparse(x, { dtype: x.dtype }),
};
export const build = (x) => (Array.isArray(x) ? x.map(build) : x?.kind ? builders[x.kind](x) : x);

const onStatic =
  (f) =>
  (...xs) =>
    f(...xs.map((x) => fixed.sarray(core.toDense(x).data, x.shape, { dtype: x.dtype })));

export const operations = {
  ...core,
  cholesky: onStatic(fixed.cholesky),
  cross: onStatic(fixed.cross),
  expm: onStatic(fixed.expm),
  eigvalsh: onStatic((x) => fixed.eigh(x).values),
  svdvals: onStatic((x) => fixed.svd(x).s),
  oneHotBatch: (values, labels, ...fallback) =>
    oneHotBatch(values, labels, { axis: 0, ...(fallback.length > 0 && { default: fallback[0] }) }),
  oneCold: (x, labels) => [oneCold(x, labels, { axis: 0 })].flat(Number.POSITIVE_INFINITY),
  project: (primal, tangent) => projectTo(primal)(tangent),
  pullback(op, args, cotangent) {
    const arrays = args.filter((x) => x.kind);
    const f = (...traced) => core[op](...args.map((x) => (x.kind ? traced.shift() : x)));
    return vjp(f, ...arrays).pullback(cotangent);
  },
};

export function expectResult(got, want, tolerance) {
  if (want.list) {
    for (const [i, item] of want.list.entries()) expectResult(got[i], item, tolerance);
  } else if (want.noTangent) expect(got.kind).toBe("noTangent");
  else if (want.labels) expect(got).toEqual(want.labels);
  else if ("scalar" in want) {
    expect(got).toBeTypeOf("number");
    expectClose([got], [want.scalar], tolerance);
  } else {
    expect(got.shape).toEqual(want.shape);
    if (want.dtype) expect(got.dtype).toBe(want.dtype);
    if (want.kinds) expect(want.kinds).toContain(got.kind);
    expectClose(core.toDense(got).data, want.data, tolerance);
  }
}

const directory = new URL("cases/", import.meta.url);

/** Each case, with whether it holds float32 values and whether all its numbers are finite. */
export const CASES = readdirSync(directory).flatMap((file) =>
  readFileSync(new URL(file, directory), "utf8")
    .trim()
    .split("\n")
    .map((line) => ({
      ...parse(line),
      hasFloat32: line.includes("float32"),
      allFinite: !/NaN|Infinity/.test(line),
    })),
);
