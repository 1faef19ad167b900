// What the generators share: lists, and arithmetic as source text in two dialects.

export const range = (end, start = 0) => Array.from({ length: end - start }, (_, i) => start + i);

/** A line of source for each index from `start` up to `end`. */
export const lines = (end, line, start = 0) => range(end, start).map(line).join("\n");

/** The sum of `term(0)` to `term(count - 1)`, from the left. */
export const sum = (ops, count, term) => range(count).map(term).reduce(ops.add);

/** Kernels compute in float64. Those for float32 round as they store. */
export const PRECISIONS = [
  { suffix: "", round: (value) => value },
  { suffix: "Rounded", round: (value) => `Math.fround(${value})` },
];

/** One item in TypeScript numbers. */
export const scalar = {
  add: (a, b) => `(${a} + ${b})`,
  sub: (a, b) => `(${a} - ${b})`,
  mul: (a, b) => `(${a} * ${b})`,
  neg: (a) => `(-${a})`,
  abs: (a) => `Math.abs(${a})`,
  greater: (a, b) => `${a} > ${b}`,
  equal: (a, b) => `${a} === ${b}`,
  and: (a, b) => `(${a} && ${b})`,
  or: (a, b) => `(${a} || ${b})`,
  number: (value) => value,
  /** Reads a whole array into the constants a0, a1 and so on. */
  load: (name, size) => lines(size, (p) => `const ${name}${p} = ${name}[${p}];`),
};

/** Transposes a square of vectors, by interleaving its halves once for two lanes and twice for four. */
function transposed(vectors) {
  const half = vectors.length / 2;
  const zip = (list) =>
    range(half).flatMap((i) => ["Low", "High"].map((end) => `zip${end}<T>(${list[i]}, ${list[i + half]})`));
  return half === 1 ? zip(vectors) : zip(zip(vectors));
}

/** One item in each lane of an AssemblyScript vector of `T`. Items are read and written a vector at a time. */
export function simd(lanes) {
  const offset = (item, size, position) => ((item * size + position) * 16) / lanes;
  const starts = (size) => range(Math.ceil(size / lanes)).map((block) => block * lanes);
  const load = (name, size) => (start) => {
    const rows = range(lanes).map((item) => `${name}${start}Of${item}`);
    return `${lines(lanes, (item) => `const ${rows[item]} = v128.load(${name}, ${offset(item, size, start)});`)}
${lines(Math.min(lanes, size - start), (i) => `const ${name}${start + i} = ${transposed(rows)[i]};`)}`;
  };
  const store = (values) => (start) => {
    const rows = transposed(range(lanes).map((i) => values[start + i] ?? values[start]));
    return lines(lanes, (item) => `v128.store(out, ${rows[item]}, ${offset(item, values.length, start)});`);
  };
  const binary = (name) => (a, b) => `v128.${name}(${a}, ${b})`;
  return {
    add: binary("add<T>"),
    sub: binary("sub<T>"),
    mul: binary("mul<T>"),
    neg: (a) => `v128.neg<T>(${a})`,
    abs: (a) => `v128.abs<T>(${a})`,
    greater: binary("gt<T>"),
    equal: binary("eq<T>"),
    and: binary("and"),
    or: binary("or"),
    number: (value) => `v128.splat<T>(<T>${value.toExponential()})`,
    load: (name, size) => starts(size).map(load(name, size)).join("\n"),
    /** An item's last vector goes first, as it may overhang the start of the next item. */
    store: (values) =>
      values.length === 1
        ? `v128.store(out, ${values[0]});`
        : starts(values.length).reverse().map(store(values)).join("\n"),
  };
}
