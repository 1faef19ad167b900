import { dense, toDense } from "@structured-arrays/core";
import { storedAt } from "@structured-arrays/core/protocol";
import { outcomeOf } from "./errors";
import { expectWithin, largestOf } from "./values";

/** A few roundings, as a share of the largest element. */
const TOLERANCE = { bool: 0, int32: 0, float32: 2 ** -20, float64: 2 ** -46 };

const isTree = (x) => typeof x === "object" && x !== null && !x.kind && !ArrayBuffer.isView(x);
const arraysIn = (x) => (isTree(x) ? Object.values(x).flatMap(arraysIn) : x?.kind ? [x] : []);

/**
 * Two results have the same form, shapes and dtypes, and values that differ only by rounding. `slack` multiplies the
 * tolerance, `eachElement` measures it against each element, and `numbers` is the dtype that plain numbers came from.
 */
export function expectSameResult(found, wanted, options = {}): void {
  const { slack = 1, eachElement = false, numbers = "float64" } = options;
  const formOf = (x) => (x?.kind ? `${x.dtype} [${x.shape}]` : isTree(x) ? `{${Object.keys(x)}}` : typeof x);
  if (formOf(found) !== formOf(wanted)) throw new Error(`expected ${formOf(wanted)}, got ${formOf(found)}`);
  if (isTree(wanted)) {
    for (const key in wanted) expectSameResult(found[key], wanted[key], options);
    return;
  }
  const [xs, ys] = [found, wanted].map((x) => (x?.kind ? toDense(x).data : ArrayBuffer.isView(x) ? x : [x]));
  const tolerance = slack * TOLERANCE[wanted?.dtype ?? numbers];
  const scale = eachElement ? 1 : Math.max(1, largestOf(ys));
  expectWithin(xs, ys, (value) => tolerance * Math.max(scale, Math.abs(value)));
}

/** The typed arrays and static lists that hold the values of `x`. */
export function storesOf(x) {
  if (isTree(x)) return Object.values(x).flatMap(storesOf);
  const inner = x?.data ?? x?.values ?? x?.parent;
  return inner?.kind ? storesOf(inner) : inner ? [inner] : [];
}

export const twinOf = (x) => dense(toDense(x).data.slice(), x.shape);

function twinsIn(x) {
  if (!isTree(x)) return x?.kind ? twinOf(x) : x;
  return Array.isArray(x) ? x.map(twinsIn) : Object.fromEntries(twinsIn(Object.entries(x)));
}

/**
 * `op` gives on `args` what `reference` gives on their dense twins, value or error, and leaves them as they were.
 * The other options are those of `expectSameResult`. Returns the result.
 */
export function expectTwinCall(op, args, { reference = op, ...options } = {}) {
  const twins = twinsIn(args);
  const arrays = arraysIn(args);
  const wanted = outcomeOf(() => reference(...twins));
  const found = outcomeOf(() => op(...args));
  try {
    if (found.error?.code !== wanted.error?.code) {
      throw new Error(
        `expected ${wanted.error?.message ?? "a value"}, got ${found.error?.message ?? "a value"}`,
      );
    }
    const numbers = arrays.some((x) => x.dtype === "float32") ? "float32" : "float64";
    expectSameResult(found.value, wanted.value, { numbers, ...options });
    expectSameResult(arrays, arraysIn(twins), { slack: 0 });
  } catch (error) {
    const show = (_, x) => {
      if (!x?.kind) return typeof x === "number" && !Number.isFinite(x) ? `${x}` : x;
      return `${x.kind} ${x.dtype} [${x.shape}] ${toDense(x).data.slice(0, 25)}`;
    };
    error.message += `\n  on ${JSON.stringify(args, show).slice(0, 1000)}`;
    throw error;
  }
  return found.value;
}

export const expectDenseTwin = (op, ...args) => expectTwinCall(op, args);

/** 1 where the kind of `x` stores an element, and 0 at its structural zeros. */
export function storedMask(x) {
  return dense(
    Float64Array.from(toDense(x).data, (_, position) => +(storedAt(x, position) !== undefined)),
    x.shape,
  );
}
