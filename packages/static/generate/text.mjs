// What the generators share: lists, and arithmetic as source text in two dialects.

export const range = (end, start = 0) => Array.from({ length: end - start }, (_, i) => start + i);

/** A line of source for each index from `start` up to `end`. */
export const lines = (end, line, start = 0) => range(end, start).map(line).join("\n");

/** One item in TypeScript numbers. */
export const scalar = {
  add: (a, b) => `(${a} + ${b})`,
  sub: (a, b) => `(${a} - ${b})`,
  mul: (a, b) => `(${a} * ${b})`,
  neg: (a) => `(-${a})`,
  abs: (a) => `Math.abs(${a})`,
  /** Reads a whole array into the constants a0, a1 and so on. */
  load: (name, size) => lines(size, (p) => `const ${name}${p} = ${name}[${p}];`),
};

/** One item in each lane of an AssemblyScript vector of `T`. */
export const simd = {
  add: (a, b) => `v128.add<T>(${a}, ${b})`,
  sub: (a, b) => `v128.sub<T>(${a}, ${b})`,
  mul: (a, b) => `v128.mul<T>(${a}, ${b})`,
  neg: (a) => `v128.neg<T>(${a})`,
  abs: (a) => `v128.abs<T>(${a})`,
  load: (name, size) => lines(size, (p) => `const ${name}${p} = gather<T>(${name}, ${p}, ${size});`),
};

/** The sum of `term(0)` to `term(count - 1)`, from the left. */
export const sum = (ops, count, term) => range(count).map(term).reduce(ops.add);

/** Kernels compute in float64. Those for float32 round as they store. */
export const PRECISIONS = [
  { dtype: "float64", suffix: "", round: (value) => value },
  { dtype: "float32", suffix: "Rounded", round: (value) => `Math.fround(${value})` },
];
