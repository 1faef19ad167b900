import * as core from "@structured-arrays/core";
import { projectTo } from "@structured-arrays/projection";
import { valueAndGrad } from "@structured-arrays/projection/autodiff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectEachClose } from "../../../../tests/support/values";
import { everyKind, finiteDifferences } from "../helpers";

const { add, div, matmul, mul, reshape, transpose } = core;
type Step = (a: core.AnyArray, b: core.AnyArray, n: number) => core.AnyArray;

const rolled = (n: number) => Array.from({ length: n }, (_, i) => (i * i + 1) % n);
const definite = (a: core.AnyArray, n: number) => add(matmul(a, transpose(a)), everyKind.eye(n, 0));

/** Smooth functions from two n × n matrices to another. */
const steps: Record<string, Step> = {
  add: (a, b) => add(a, b),
  sub: (a, b) => core.sub(a, b),
  mul: (a, b) => mul(a, b),
  scale: (a) => mul(a, -0.7),
  shrink: (a) => div(a, 3),
  div: (a, b) => div(a, add(mul(b, b), 1)),
  matmul: (a, b, n) => div(matmul(a, b), n),
  tanh: (a) => core.tanh(a),
  sigmoid: (a) => core.sigmoid(a),
  square: (a) => core.pow(core.tanh(a), 2),
  log: (a) => core.log(add(core.exp(core.tanh(a)), 1)),
  softmax: (a) => core.softmax(a),
  transpose: (a) => transpose(a),
  reshape: (a, _, n) => reshape(transpose(reshape(a, [n, 1, n])), [n, n]),
  rows: (a, _, n) => core.take(a, rolled(n), 0),
  columns: (a, _, n) => core.take(a, rolled(n), 1),
  splice: (a, b, n) => core.concat([core.slice(a, 1, 1, n), core.slice(b, 1, 0, 1)], 1),
  rowScale: (a, b) => mul(a, core.mean(b, 0)),
  element: (a, b) => mul(a, core.get(b, [0, 1])),
  trace: (a, b) => add(a, core.trace(b)),
  dot: (a, b) => mul(a, core.tanh(core.dot(a, b))),
  diagonal: (a) => core.diagonal(core.diag(a)),
  upper: (a) => core.upper(a),
  symmetric: (a) => core.symmetric(a),
  kron: (a, b, n) => core.slice(core.slice(core.kron(a, b), 0, 1, n + 1), 1, 0, n),
  inv: (a, _, n) => core.inv(definite(a, n)),
  solve: (a, b, n) => core.solve(definite(a, n), b),
  shift: (a, _, n) => core.scatterAdd(core.slice(a, 0, 1), rolled(n).slice(1), 0, n),
  window: (a, b, n) => matmul(div(core.slice(a, 1, 1), n), core.slice(b, 0, 0, -1)),
  cumsum: (a) => core.cumsum(a, 0),
};

const kind = fc.constantFrom(...Object.keys(everyKind));
const program = fc.array(fc.tuple(fc.constantFrom(...Object.keys(steps)), fc.nat(3), fc.nat(9)), {
  minLength: 1,
  maxLength: 6,
});

const lossOf =
  (lines, constant: core.AnyArray, weights: core.AnyArray, n: number) => (params: core.AnyArray[]) => {
    const known = [constant, ...params];
    for (const [name, i, j] of lines)
      known.push(steps[name](known.at(-1 - (i % 3)), known[j % known.length], n));
    return add(core.dot(known.at(-1), weights), core.sum(known.at(-2)));
  };

test("random compositions over random kinds agree with finite differences", () => {
  const property = fc.property(
    fc.integer({ min: 2, max: 4 }),
    fc.tuple(kind, kind, kind, kind),
    program,
    (n, kinds, lines) => {
      const [x, y, constant, weights] = kinds.map((name, i) => everyKind[name](n, i + 1));
      const f = lossOf(lines, constant, weights, n);
      const params = [x, y];
      const { value, grad } = valueAndGrad(f)(params);
      // Another call reuses the arena, so a gradient that lay there would change.
      valueAndGrad(f)([mul(y, 0.5), x]);
      expectEachClose(value, f(params));
      params.forEach((param, i) => {
        if (param.dtype === "bool") return;
        expectEachClose(
          grad[i],
          projectTo(param)(finiteDifferences((moved) => f(params.with(i, moved)), param)),
          1e-5,
        );
      });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test("so do those of matrices large enough for the kernels, the arena and dense cotangents", () => {
  const n = 47;
  const small = program.filter((lines) => lines.every(([name]) => name !== "kron"));
  const property = fc.property(fc.tuple(kind, kind), small, (kinds, lines) => {
    const [constant, weights] = kinds.map((name, i) => everyKind[name](n, i + 1));
    const f = lossOf(lines, constant, weights, n);
    const [x, y, dx, dy] = [1, 2, 3, 4].map((seed) => mul(core.randn([n, n], { seed }), 0.3));
    const along = (step: number) => f([add(x, mul(dx, step)), add(y, mul(dy, step))]);
    valueAndGrad(f)([y, x]);
    const { value, grad } = valueAndGrad(f)([x, y]);
    const slope = core.dot(grad[0], dx) + core.dot(grad[1], dy);
    const scale = 1 + Math.abs(value) + Math.abs(slope);
    expect(Math.abs(slope - (along(1e-6) - along(-1e-6)) / 2e-6)).toBeLessThan(1e-5 * scale);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
