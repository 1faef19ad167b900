// Every scalar function that core has a verb for, found from the exports so that none can be left out.
import * as core from "@structured-arrays/core";
import * as scalar from "@structured-arrays/core/scalar";
import { grad } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { describeOnGpu, device } from "./adapter";
import { bools, expectTwin, failure, floats } from "./twins";

type Verb = (...xs: core.AnyArray[]) => core.AnyArray;

const FUNCTIONS = Object.values(scalar as Record<string, unknown>)
  .filter((op): op is scalar.ScalarOp => typeof op === "function" && "slopes" in op && op.name in core)
  .map((op) => ({ op, name: op.name, verb: (core as unknown as Record<string, Verb>)[op.name] }));

const TOLERANCE = 1e-6;
/** These magnify the rounding of a float32 exponent, by up to the logarithm of the result. */
const LOOSER: Record<string, number> = { pow: 2e-5, geluTanh: 2e-5 };
/** This one passes through 0 by cancellation, so its error there is absolute. */
const FLOORS: Record<string, number> = { logaddexp: 3e-7 };
/** A device may flush to zero below this, on the way too. */
const TINY = 2 ** -118;

const signed = (values: number[]) => values.flatMap((value) => [value, -value]);
const SPECIAL = [
  NaN,
  ...signed([0, 1e-30, 1e-4, 0.5, 0.9999, 1, 1.0001, 1.5, 2, 3, 17, 101, 1e5, 1e20, 3e38, Infinity]),
];
const INTEGERS = [2 ** 31 - 1, -(2 ** 31), ...signed([0, 1, 2, 3, 7, 31, 32, 33, 1000, 2 ** 24 + 1, 2e9])];

/** Every combination of the values, as a list for each operand. */
function combinations(values: number[], arity: number): number[][] {
  return Array.from({ length: arity }, (_, operand) =>
    Array.from(
      { length: values.length ** arity },
      (_, i) => values[Math.floor(i / values.length ** operand) % values.length],
    ),
  );
}

/** Seeded values of every size, and more of them where functions bend. */
function sweep(): number[] {
  const sizes = [...floats([1500], -110, 127).data].map((exponent, i) => (i % 2 ? 1 : -1) * 2 ** exponent);
  return [...sizes, ...[1, 10, 100].flatMap((reach) => [...floats([1000], -reach, reach).data])];
}

function isAccurate(got: number, wanted: number, name: string): boolean {
  if (Number.isFinite(Math.fround(wanted)))
    return Math.abs(got - wanted) <= (LOOSER[name] ?? TOLERANCE) * Math.abs(wanted) + (FLOORS[name] ?? TINY);
  return Object.is(got, Math.fround(wanted));
}

/** The verb's answer on the host, or `undefined` if it does not take these operands. */
function attempt(verb: Verb, operands: core.AnyArray[]): core.AnyArray | undefined {
  try {
    return verb(...operands);
  } catch (error) {
    if (core.isArrayError(error, "dtype")) return undefined;
    throw error;
  }
}

async function onDevice(verb: Verb, operands: core.AnyArray[]) {
  return core.toDense(await device.download(device.scope(() => verb(...operands.map(device.upload)))));
}

describeOnGpu("scalar functions", () => {
  test("are found", () => {
    expect(FUNCTIONS.map(({ name }) => name)).toEqual(expect.arrayContaining(["add", "pow", "tanh", "less"]));
  });

  test.each(FUNCTIONS)(
    "$name is accurate over its range, and exact on integers",
    async ({ op, name, verb }) => {
      const xs = combinations(SPECIAL, op.arity).map((list) =>
        core.dense(Float32Array.from([...list, ...sweep()])),
      );
      if (attempt(verb, xs)) {
        const { data } = await onDevice(verb, xs);
        const wrong = [...data].flatMap((got, i) => {
          const args = xs.map((x) => x.data[i]);
          const wanted = op.value(...args);
          return isAccurate(got, wanted, name) ? [] : `${name}(${args}) is ${wanted}, not ${got}`;
        });
        expect(wrong.slice(0, 5), `${wrong.length} wrong`).toEqual([]);
      }
      const integers = combinations(INTEGERS, op.arity).map((list) => core.dense(Int32Array.from(list)));
      for (const operands of [integers, integers.map(() => bools([16]))]) {
        const wanted = attempt(verb, operands);
        if (wanted && !wanted.dtype.startsWith("float"))
          expect(await onDevice(verb, operands)).toEqual(core.toDense(wanted));
      }
    },
  );

  test.each(FUNCTIONS.filter(({ op }) => op.slopes !== "flat"))(
    "$name has the CPU's gradient",
    async ({ op, verb }) => {
      const gradient = (...xs: core.AnyArray[]) =>
        core.concat(grad((ys: core.AnyArray[]) => core.sum(verb(...ys)))(xs) as core.AnyArray[]);
      const [low, high] = Number.isNaN(op.value(...Array(op.arity).fill(0.5))) ? [1.1, 3] : [0.1, 0.9];
      await expectTwin(
        gradient,
        Array.from({ length: op.arity }, () => floats([9], low, high)),
        op.name,
      );
    },
  );

  test("whole powers and quotients are exact", async () => {
    const vector = (...values: number[]) => core.dense(Float32Array.from(values));
    await expectTwin(core.pow, [vector(3, -2, 10, 7, 0.5), vector(2, 3, 6, 1, -4)], "pow", 0);
    const [a, b] = [vector(21, 6, 1, -7, 49, 1e6), vector(7, 3, 0.1, 7, 49, 3)];
    for (const verb of [core.floorDivide, core.remainder]) await expectTwin(verb, [a, b], verb.name, 0);
  });

  test("NaN counts as true, and a conversion to int32 refuses what does not fit", async () => {
    const x = core.dense(Float32Array.of(NaN, 0, -0, 2));
    await expectTwin((y) => core.astype(y, "bool"), [x]);
    await expectTwin((y) => core.where(y, 1, 2), [x]);
    await expectTwin((y) => core.where(core.notEqual(y, y), 0, y), [x]);
    const converted = (value: number) => device.read(core.astype(device.upload(value), "int32"));
    for (const value of [NaN, Infinity, 3e9, 2 ** 31, -3e9])
      await expect(converted(value)).rejects.toThrow(failure("dtype", "in astype, a value is not finite"));
    expect([await converted(-(2 ** 31)), await converted(-1.5)]).toEqual([-(2 ** 31), -1]);
  });

  test("a function of the caller's runs too, and is refused where its formula gives way", async () => {
    const { add, assume, composeScalar, elementwise, less, mul } = scalar;
    const sumOfFive = elementwise<Verb>(composeScalar("five", 5, (...xs) => xs.reduce((a, b) => add(a, b))));
    await expectTwin(
      sumOfFive,
      [[2, 3], [3], [2, 1], [], [2, 3]].map((shape) => floats(shape)),
    );
    const double = elementwise<Verb>(composeScalar("double", 1, (x) => assume(less(x, 10), mul(x, 2))));
    expect(await device.read(double(device.upload(4)))).toBe(8);
    await expect(device.read(double(device.upload(11)))).rejects.toThrow(
      failure("device", "outside the range"),
    );
  });
});
