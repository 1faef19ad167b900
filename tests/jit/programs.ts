// Random programs, for comparing with their compiled selves.
import * as core from "@structured-arrays/core";
import { sizeOf } from "@structured-arrays/core/protocol";
import { grad, jvp } from "@structured-arrays/projection/autodiff";
import { expect } from "vitest";

const { add, mul, reshape, sum } = core;
export const SEED = Number(process.env.SEED ?? 1);
const keepDims = { keepDims: true };

/** Rows that change from call to call, and may repeat. */
function rowsFor(y) {
  const [length] = y.shape;
  const jumps = core.argmax(reshape(y, [length, -1]), 1);
  return core.remainder(core.cumsum(add(jumps, 1)), length);
}

/**
 * Each takes three earlier values of one shape and gives another of moderate size. Comparisons are of the argument `y`
 * as it is, so that rounding cannot flip them.
 */
const STEPS = {
  add: (a, b) => add(a, b),
  sub: (a, b) => core.sub(a, b),
  mul: (a, b) => mul(core.tanh(a), b),
  div: (a, b) => core.div(a, add(mul(b, b), 1)),
  scaled: (a) => mul(a, 0.75),
  exp: (a) => core.exp(core.neg(mul(a, a))),
  sigmoid: (a) => core.sigmoid(a),
  power: (a) => core.pow(add(mul(a, a), 1), 0.3),
  where: (a, b, c, y) => core.where(core.greater(y, 0.1), a, add(b, c)),
  mask: (a, _, __, y) => mul(a, core.less(y, 0.3)),
  centred: (a) => core.sub(a, core.mean(a, -1, keepDims)),
  normalised: (a) => core.div(a, core.sqrt(add(sum(mul(a, a), -1, keepDims), 1))),
  belowMax: (a, _, __, y) => core.sub(a, core.max(y, -1, keepDims)),
  aboveMin: (a, _, __, y) => add(a, core.min(y, -1, keepDims)),
  byColumn: (a, b) => add(a, core.mean(b, 0)),
  byLeading: (a, b) => add(a, core.mean(b, [...b.shape.keys()].slice(0, -1))),
  byMiddle: (a, b) => mul(a, core.tanh(core.mean(b, Math.max(b.shape.length - 2, 0), keepDims))),
  byTotal: (a, b) => add(a, core.mean(mul(b, b))),
  rowAsColumn: (a, b) =>
    a.shape.at(-1) === a.shape.at(-2) && a.shape.length === 2 ? add(a, core.mean(b, 1)) : b,
  flattened: (a, b) =>
    reshape(add(reshape(a, [-1, a.shape.at(-1)]), reshape(b, [-1, a.shape.at(-1)])), a.shape),
  spread: (a, b) => add(a, core.broadcastTo(core.mean(b, -1, keepDims), a.shape)),
  twiceTransposed: (a) => core.transpose(mul(core.tanh(core.transpose(a)), 1.5)),
  rolled: (a) => core.concat([core.slice(a, -1, 1), core.slice(a, -1, 0, 1)], -1),
  softmax: (a) => core.softmax(a),
  logSoftmax: (a) => core.logSoftmax(a),
  rmsNorm: (a, b) => core.rmsNorm(a, { gain: core.mean(b, 0), epsilon: 0.5 }),
  length: (a, b) => core.div(a, add(core.norm(b, { axis: -1, keepDims: true }), 1)),
  gathered: (a, b, _, y) => mul(core.take(a, rowsFor(y)), core.tanh(b)),
  scattered: (a, _, __, y) => core.tanh(core.scatterAdd(a, rowsFor(y), 0, a.shape[0])),
  symmetrised: (a, b) => (a.shape.length === 2 && a.shape[0] === a.shape[1] ? add(a, core.transpose(b)) : b),
  product(a, b) {
    const rows = reshape(b, [-1, b.shape.at(-1)]);
    return core.tanh(core.matmul(a, core.div(core.matmul(core.transpose(rows), rows), sizeOf(b.shape))));
  },
  element: (a, b) =>
    add(
      a,
      core.get(
        b,
        b.shape.map(() => 0),
      ),
    ),
  widened: (a) => core.astype(core.astype(a, "float64"), a.dtype === "float32" ? "float32" : "float64"),
};

export const SHAPES = [
  [3],
  [2, 2],
  [3, 3],
  [4, 2],
  [2, 3, 2],
  [301],
  [17, 17],
  [33, 3],
  [20, 64],
  [3, 7, 19],
  [70, 35],
  [2, 1, 130],
  [40, 6, 33],
  [600, 50],
];

export function randomProgram(r, captured) {
  const steps = r.list(2 + r.below(7), (_, i) => [
    r.pick(Object.keys(STEPS)),
    r.list(3, () => r.below(i + 3)),
  ]);
  const run = (x, y) => {
    const values = [x, y, captured];
    for (const [name, picks] of steps) values.push(STEPS[name](...picks.map((i) => values[i]), y));
    return values.slice(-2);
  };
  const loss = (x, y) => sum(mul(core.tanh(run(x, y)[1]), y));
  const forms = {
    values: run,
    gradient: (x, y) => grad(([p, q]) => loss(p, q))([x, y]),
    tangent: (x, y) => jvp((p) => run(p, y)[1], [x], [y]).tangent,
    batched: (x, y) => core.vmap(run, { axes: [0, null] })(core.stack([x, y, x]), y),
  };
  const form = r.pick(Object.keys(forms));
  return {
    f: forms[form],
    text: `${form} of ${steps.map(([name, picks]) => `${name}(${picks})`).join(" ")}`,
  };
}

export function expectSame(actual, expected, tolerance: number, label: string): void {
  expect(actual.length, `${label}: ${actual[0]} and ${expected[0]}`).toBe(expected.length);
  expected.forEach((wanted, i) => {
    const got = actual[i];
    if (!wanted.shape) {
      expect(got, label).toEqual(wanted);
      return;
    }
    expect([got.kind, got.dtype, got.shape], label).toEqual([wanted.kind, wanted.dtype, wanted.shape]);
    const [xs, ys] = [got, wanted].map((x) => core.toDense(x).data);
    const scale = ys.reduce((most, y) => (Number.isFinite(y) ? Math.max(most, Math.abs(y)) : most), 1);
    const wrong = ys.findIndex((y, k) => !(Object.is(xs[k], y) || Math.abs(xs[k] - y) <= tolerance * scale));
    expect(wrong, `${label}: ${xs[wrong]} for ${ys[wrong]}`).toBe(-1);
  });
}
