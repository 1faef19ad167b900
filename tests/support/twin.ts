import { dense, toDense } from "@structured-arrays/core";
import { storedAt } from "@structured-arrays/core/protocol";
import { expect } from "vitest";

/** Finite values agree to a share of the largest one; NaN and the infinities agree exactly. */
export function expectValues(got, want, tolerance = 1e-10) {
  let scale = 1;
  for (const value of want) if (Number.isFinite(value)) scale = Math.max(scale, Math.abs(value));
  const agrees = (value, i) =>
    Number.isFinite(value) ? Math.abs(got[i] - value) <= tolerance * scale : Object.is(got[i], value);
  if (got.length !== want.length || !want.every(agrees)) {
    throw new Error(`expected the values ${[...want]}, got ${[...got]}`);
  }
}

export function expectSameArray(got, want) {
  if (typeof got !== typeof want) throw new Error(`expected ${typeof want}, got ${typeof got}`);
  if (typeof want === "boolean") return expect(got).toBe(want);
  const [x, y] = [toDense(got), toDense(want)];
  if (`${x.dtype} ${x.shape}` !== `${y.dtype} ${y.shape}`) {
    throw new Error(`expected ${y.dtype} [${y.shape}], got ${x.dtype} [${x.shape}]`);
  }
  expectValues(x.data, y.data, y.dtype === "int32" || y.dtype === "bool" ? 0 : 2e-5);
}

/** The typed arrays and static lists that hold the values of `x`. */
export function storesOf(x) {
  if (typeof x !== "object") return [];
  const inner = x.data ?? x.values ?? x.parent;
  return inner?.kind ? storesOf(inner) : inner ? [inner] : [];
}

const outcome = (f) => {
  try {
    return { value: f() };
  } catch (error) {
    if (error.name !== "ArrayError") throw error;
    return { error };
  }
};

/** `op` gives on `xs` what it gives on their dense twins, value or error, and leaves them as they were. */
export function expectDenseTwin(op, ...xs) {
  const twins = xs.map((x) => (typeof x === "number" ? x : dense(toDense(x).data.slice(), x.shape)));
  const want = outcome(() => op(...twins));
  const got = outcome(() => op(...xs));
  if (got.error?.code !== want.error?.code) {
    throw new Error(`expected ${want.error?.message ?? "a value"}, got ${got.error?.message ?? "a value"}`);
  }
  if (!want.error) expectSameArray(got.value, want.value);
  for (const [i, x] of xs.entries()) expectSameArray(x, twins[i]);
  return got.value;
}

/** 1 where the kind of `x` stores an element, and 0 at its structural zeros. */
export function storedMask(x) {
  return dense(
    Float64Array.from(toDense(x).data, (_, position) => +(storedAt(x, position) !== undefined)),
    x.shape,
  );
}
