// Random programs of verbs that keep, mix and fill a pattern, against the dense way and finite differences.
import * as core from "@structured-arrays/core";
import {
  type AnyArray,
  add,
  concat,
  get,
  jit,
  matmul,
  mul,
  reshape,
  roll,
  sin,
  slice,
  sub,
  sum,
  take,
  tanh,
  toDense,
  vmap,
} from "@structured-arrays/core";
import { eye } from "@structured-arrays/fill";
import { expect, test } from "vitest";
import { expectEachClose } from "../../../../../tests/support/values";
import { grad, hessian, jacobian, jvp } from "../../../src/autodiff";
import { positive, values } from "../../helpers";

const [ROWS, COLUMNS] = [18, 3];
const SHAPE = [ROWS, COLUMNS];
const SIZE = ROWS * COLUMNS;

type Step = (a: AnyArray, b: AnyArray) => AnyArray;

function stepFrom(pick: (count: number) => number): Step {
  const indices = (length: number, bound: number) => Array.from({ length }, () => pick(bound));
  const [axis, shift, seed] = [pick(2), pick(5) - 2, pick(1000)];
  const [rows, places] = [indices(ROWS, ROWS), indices(SIZE, 1 + pick(SIZE))];
  const constant = positive(SHAPE, seed);
  const graph = core.sparse({
    shape: [ROWS, ROWS],
    rows,
    cols: indices(ROWS, ROWS),
    values: positive([ROWS], seed),
  });
  const blocks = add(positive([ROWS, COLUMNS, COLUMNS], seed), mul(eye(COLUMNS), 4));
  const steps: Step[] = [
    (a, b) => add(a, b),
    (a, b) => sub(sin(a), b),
    (a, b) => mul(a, tanh(b)),
    (a, b) => core.div(a, add(core.square(b), 1)),
    (a, b) => core.where(core.greater(constant, 1), a, b),
    (a, b) => add(roll(a, shift, axis), b),
    (a, b) => mul(core.flip(a, axis), sin(b)),
    (a, b) => add(take(a, rows, 0), b),
    (a, b) => add(core.scatterAdd(a, rows, 0, ROWS), b),
    (a) => reshape(core.scatterAdd(reshape(a, [SIZE]), places, 0, SIZE), SHAPE),
    (a, b) => concat([slice(a, axis, 1), slice(b, axis, 0, 1)], axis),
    (a) =>
      core.pad(
        slice(a, 0, 2),
        [
          [1, 1],
          [0, 0],
        ],
        { value: 1 },
      ),
    (a) => reshape(core.transpose(a), SHAPE),
    (a, b) => sub(a, core.mean(sin(b))),
    (a, b) => mul(a, core.mean(tanh(b), axis, { keepDims: true })),
    (a, b) => mul(a, sin(get(b, [rows[0], axis]))),
    (a, b) => concat([slice(a, 0, 1), sum(b, 0, { keepDims: true })], 0),
    (a, b) => add(matmul(graph, a), b),
    (a) => matmul(a, positive([COLUMNS, COLUMNS], seed)),
    (a) => reshape(core.solve(blocks, reshape(a, [...SHAPE, 1])), SHAPE),
    (a) => tanh(core.cumsum(a, axis)),
    (a) => core.softmax(a),
    (a, b) => core.cross(sin(a), sin(b)),
    (a) => core.tril(a),
    (a, b) => core.stack(rows.map((row, i) => mul(take(a, row, 0), sum(sin(take(b, i, 0)))))),
  ];
  return steps[pick(steps.length)];
}

function programFrom(seed: number): (x: AnyArray) => AnyArray {
  const draws = values(core.rand([4000], { seed }));
  const pick = (count: number) => Math.floor((draws.pop() as number) * count);
  const steps = Array.from({ length: 1 + pick(8) }, (_, i) => ({ step: stepFrom(pick), other: pick(i + 1) }));
  return (x) => {
    const made = [x];
    for (const { step, other } of steps) made.push(step(made[made.length - 1], made[other]));
    return made[steps.length];
  };
}

function denseJacobian(f: (x: AnyArray) => AnyArray, x: AnyArray): AnyArray {
  const units = reshape(toDense(eye(SIZE)), [SIZE, ...SHAPE]);
  const columns = vmap((t) => jvp(f, [x], [t]).tangent)(units);
  return reshape(core.transpose(reshape(columns, [SIZE, SIZE])), [...SHAPE, ...SHAPE]);
}

function expectDifferences(f: (x: AnyArray) => AnyArray, x: AnyArray, found: AnyArray): void {
  const [direction, step] = [positive(SHAPE, 99), 1e-6];
  const along = (t: number) => f(add(x, mul(direction, t)));
  const product = matmul(reshape(found, [SIZE, SIZE]), reshape(direction, [SIZE]));
  expectEachClose(product, reshape(core.div(sub(along(step), along(-step)), 2 * step), [SIZE]), 1e-5);
}

const seeds = (count: number) => Array.from({ length: count }, (_, i) => i);

test("both modes agree with the dense way and with finite differences", () => {
  const kinds = new Set<string>();
  for (const seed of seeds(100)) {
    const [f, x] = [programFrom(seed), positive(SHAPE, seed)];
    const [forward, reverse] = [jacobian(f)(x), jacobian(f, { mode: "reverse" })(x)];
    const expected = denseJacobian(f, x);
    expectEachClose(forward, expected);
    expectEachClose(reverse, expected);
    expectDifferences(f, x, forward);
    kinds.add(forward.kind);
  }
  expect([...kinds].sort()).toEqual(["dense", "sparse"]);
});

test("Hessians agree with the dense way and with finite differences of the gradient", () => {
  for (const seed of seeds(30)) {
    const [f, x] = [programFrom(1000 + seed), positive(SHAPE, seed)];
    const loss = (y: AnyArray) => sum(sin(f(y)));
    const [gradient, found] = [(y: AnyArray) => grad(loss)(y), hessian(loss)(x)];
    expectEachClose(found, denseJacobian(gradient, x));
    expectDifferences(gradient, x, found);
  }
});

test("jit gives the same kind and values, and vmap the same values", () => {
  for (const seed of seeds(30)) {
    const slopes = jacobian(programFrom(2000 + seed));
    const compiled = jit((x: AnyArray) => slopes(x));
    const points = [positive(SHAPE, seed), positive(SHAPE, seed + 1)];
    const batched = vmap((x) => slopes(x))(core.stack(points));
    for (const [i, x] of points.entries()) {
      const [found, expected] = [compiled(x), slopes(x)];
      expect(found.kind).toBe(expected.kind);
      expectEachClose(found, expected);
      expectEachClose(take(batched, i, 0), expected);
    }
  }
});
