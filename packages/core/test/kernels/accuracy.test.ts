// The formula of every scalar function that core has a verb for, against its `value`, over the whole range.
import { describe, expect, test } from "vitest";
import * as core from "../../src";
import { applyFormulas } from "../../src/kernels";
import { newStorage } from "../../src/protocol";
import * as scalar from "../../src/scalar";
import { FLOATS, random } from "./support";

const FUNCTIONS = Object.values(scalar).filter(
  (op) => typeof op === "function" && "slopes" in op && op.name in core,
);
const takes = (op, dtype) => {
  try {
    return [dtype, "bool"].includes(op.dtype(dtype));
  } catch {
    return false;
  }
};

const signed = (values) => values.flatMap((value) => [value, -value]);
const ENDS = {
  float32: { epsilon: 2 ** -23, least: 2 ** -149, most: 3.4028234663852886e38, exp: 104 },
  float64: { epsilon: 2 ** -52, least: Number.MIN_VALUE, most: Number.MAX_VALUE, exp: 746 },
};
const INTEGERS = [
  2 ** 31 - 1,
  -(2 ** 31),
  ...signed([0, 1, 2, 3, 5, 7, 16, 31, 32, 33, 1000, 2 ** 24 + 1, 2e9]),
];
const COUNT = 2048;

/** Every combination of the values, as a list for each operand. */
function combinations(values, arity) {
  const { length } = values;
  return Array.from({ length: arity }, (_, k) =>
    Array.from({ length: length ** arity }, (_, i) => values[Math.floor(i / length ** k) % length]),
  );
}

/** Each range is a call of its own, since one operand that fails an assumption sends its neighbours to `value` too. */
function rangesOf(dtype, arity) {
  const { epsilon, least, most, exp } = ENDS[dtype];
  const either = (x) => (random() < 0.5 ? -x : x);
  const between = (low, high) => () =>
    either(Math.exp(Math.log(low) + random() * (Math.log(high) - Math.log(low))));
  const draws = [
    ...[1, 4, 40, exp, 6000, 1e7].map((limit) => () => either(limit * random())),
    between(least, 1e-5),
    between(1e-5, 1e7),
    between(least, most),
    () => either(1 + between(epsilon, 0.5)()),
    () => Math.round(between(1, 5e6)()) * (Math.PI / 2),
    () => Math.round(either(80 * random())) / 4,
  ];
  const listOf = (draw) => Array.from({ length: COUNT / arity ** 2 }, draw);
  const special = [NaN, ...signed([0, least, 0.1, 0.5, 1, 2, 3, 1000, Infinity])];
  const ranges = arity > 2 ? [] : combinations(draws, arity);
  return [
    combinations(special, arity),
    combinations([...special, ...signed([1e20, most])], arity),
    ...(ranges[0] ?? []).map((_, i) => ranges.map((operand) => listOf(operand[i]))),
  ].map((lists) =>
    lists.map((list) => Array.from({ length: Math.max(list.length, 80) }, (_, i) => list[i % list.length])),
  );
}

function inKernel(formula, dtype, lists) {
  const shape = [lists[0].length];
  const arrays = lists.map((list) => core.dense(list, { dtype }));
  const out = newStorage("test", dtype, shape[0]);
  applyFormulas(formula, dtype, [out], shape, arrays);
  return { out, operandsAt: (i) => arrays.map(({ data }) => data[i]) };
}

/** How many roundings a function magnifies, where that is so of the function itself and not of its formula. */
const CONDITION = {
  geluTanh: (_, x) => Math.abs(x) * (1 + (x * x) / 20),
  logaddexp: (y) => 1 / Math.abs(y),
};
/** These multiply `x` by a factor that is subnormal a little sooner than they are. */
const FLOORS = { silu: 1000, geluTanh: 40 };
const ULPS = 5;

describe.each(FUNCTIONS.map((op) => [op.name, op]))("%s", (name, op) => {
  const formula = [op(...scalar.inputs(op.arity))];

  test.each(FLOATS.filter((dtype) => takes(op, dtype)))("is accurate in %s", (dtype) => {
    const { epsilon, least } = ENDS[dtype];
    const round = dtype === "float32" ? Math.fround : Number;
    const wrong = [];
    for (const lists of rangesOf(dtype, op.arity)) {
      const { out, operandsAt } = inKernel(formula, dtype, lists);
      out.forEach((actual, i) => {
        const xs = operandsAt(i);
        const exact = op.value(...xs);
        if (Object.is(actual, round(exact))) return;
        const unit = Math.max(Math.abs(exact) * epsilon, least * (FLOORS[name] ?? 1));
        const error = Math.abs(actual - exact) / unit / Math.max(CONDITION[name]?.(exact, ...xs) ?? 1, 1);
        const isSignWrong = actual === exact && xs.includes(0);
        if (!(error <= ULPS) || isSignWrong) wrong.push(`${xs}: ${actual} for ${exact}, ${error}`);
      });
    }
    expect(wrong.slice(0, 5)).toEqual([]);
  });

  test.each(["int32"].filter((dtype) => takes(op, dtype)))("is exact in %s", (dtype) => {
    const { out, operandsAt } = inKernel(
      formula,
      dtype,
      combinations(op.arity > 1 ? INTEGERS : [...INTEGERS, ...INTEGERS, ...INTEGERS], op.arity),
    );
    expect(out).toEqual(out.map((_, i) => (op.integer ?? op.value)(...operandsAt(i))));
  });
});

test.each(FLOATS)("powers and logarithms that %s can hold exactly are exact", (dtype) => {
  const bits = dtype === "float32" ? 24 : 53;
  const powers = [];
  for (let base = 2; base < 200; base++)
    for (let n = 1, power = base; power < 2 ** bits; n++, power *= base)
      powers.push([base, n, power], [-base / 4, n, power * (-0.25) ** n]);
  for (let root = 1; root < 200; root++) powers.push([root * root, 0.5, root], [root * root, 1.5, root ** 3]);
  const [a, b, expected] = [0, 1, 2].map((k) =>
    core.dense(
      powers.map((row) => row[k]),
      { dtype },
    ),
  );
  expect(core.pow(a, b).data).toEqual(expected.data);
  const exponents = Array.from({ length: 100 }, (_, i) => i % (bits === 24 ? 11 : 23));
  for (const [base, log] of [
    [2, core.log2],
    [10, core.log10],
  ])
    expect(
      core.toArray(
        log(
          core.dense(
            exponents.map((n) => Number(BigInt(base) ** BigInt(n))),
            { dtype },
          ),
        ),
      ),
    ).toEqual(exponents);
});

// JavaScript has none of these, so `value` shares its coefficients with the formula. The digits are from mpmath.
test.each([
  ["erf", 1e-300, 1.1283791670955126e-300],
  ["erf", 0.3, 0.3286267594591274],
  ["erf", 0.99, 0.8385080695553698],
  ["erf", 1.01, 0.8468104962282768],
  ["erf", 2.5, 0.999593047982555],
  ["erf", 5, 0.9999999999984626],
  ["gelu", -37.1, -5.2114813950124085e-300],
  ["gelu", -20.3, -1.3051366269427644e-90],
  ["gelu", -8.7, -1.4436961568693623e-17],
  ["gelu", -3.3, -0.0015952996698664658],
  ["gelu", -0.6, -0.16455187065004415],
  ["gelu", 1e-10, 5.000000000398942e-11],
  ["gelu", 1.2, 1.0619163957339501],
  ["gelu", 6.1, 6.099999996764912],
])("%s(%d) is %d", (name, x, expected) => {
  expect(Math.abs(core[name](x) / expected - 1)).toBeLessThan(4 * Number.EPSILON);
});
