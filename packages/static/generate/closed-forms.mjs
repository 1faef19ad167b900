// The determinant, inverse and solution of a small system by cofactors, for single items and for SIMD lanes.
//
// Cofactors are accurate while the determinant is not much smaller than the terms that sum to it. A kernel
// checks that before it writes. The quick check bounds the terms by the matrix's norm, and also fails on
// overflow and underflow. A badly scaled matrix, such as a far translation, gets the terms' actual size.
import { lines, PRECISIONS, range, scalar, simd, sum } from "./text.mjs";

export const SIZES = [2, 3, 4];

/** How far the determinant may cancel, and the magnitudes within which nothing overflows or underflows. */
const DOUBLE = { cancellation: 1024, largestEntry: 1e60, smallestDeterminant: 1e-100 };
const SINGLE = { cancellation: 256, largestEntry: 1e6, smallestDeterminant: 1e-20 };

/** Laplace's expansion of the matrix a0, a1, …. `declare` flushes the shared minors that it has named. */
function expansion(n, ops) {
  const named = new Set();
  const pending = [];
  const without = (list, value) => list.filter((other) => other !== value);
  const share = (name, value) => {
    if (!named.has(name)) pending.push(`const ${name} = ${value};`);
    named.add(name);
    return name;
  };
  const minor = (rows, columns, sign) => {
    // Expanding along the unpaired row lets all the cofactors of a 4×4 share twelve 2×2 minors.
    const row = rows.find((r) => !rows.includes(r ^ 1)) ?? rows[0];
    const terms = [[], []];
    for (const [k, column] of columns.entries()) {
      const rest = [without(rows, row), without(columns, column)];
      let term = `a${row * n + column}`;
      if (rows.length === 2) term = ops.mul(term, minor(...rest, 0));
      if (rows.length > 2) term = ops.mul(term, share(`m${rest.flat().join("")}`, minor(...rest, 0)));
      terms[(sign + k + rows.indexOf(row)) % 2].push(term);
    }
    const [plus, minus] = terms;
    return plus.length ? minus.reduce(ops.sub, plus.reduce(ops.add)) : ops.neg(minus[0]);
  };
  const cofactor = (i, j) => {
    const value = minor(without(range(n), i), without(range(n), j), i + j);
    return i === 0 ? share(`c${j}`, value) : value;
  };
  const declare = (statement) => [...pending.splice(0), statement].join("\n");
  const determinant = declare(`const det = ${sum(ops, n, (j) => ops.mul(`a${j}`, cofactor(0, j)))};`);
  return { cofactor, declare, determinant };
}

/** Each kernel's statements after the determinant, given `scale`, its reciprocal. */
const RESULTS = {
  det: (_n, _ops, _expansion, store) => store(0, 1, "det"),
  inverse: (n, ops, { cofactor, declare }, store) =>
    lines(n, (i) => lines(n, (j) => declare(store(j * n + i, n * n, ops.mul(cofactor(i, j), "scale"))))),
  // Scaling each cofactor first keeps a very large or small `b` in range.
  solve: (n, ops, { cofactor, declare }, store) => {
    const term = (j) => (i) => ops.mul(ops.mul(cofactor(i, j), "scale"), `b${i}`);
    return `${ops.load("b", n)}\n${lines(n, (j) => declare(store(j, n, sum(ops, n, term(j)))))}`;
  },
};

/** Sets `bound`, which the determinant's square must pass: Hadamard's, over the cancellation allowed. */
function quickBound(n, ops, constant) {
  const factor = constant(({ cancellation }) => 1 / (n ** n * cancellation ** 2));
  return `const squares = ${sum(ops, n * n, (p) => ops.mul(`a${p}`, `a${p}`))};
const bound = ${range(n).reduce((product) => ops.mul(product, "squares"), factor)};`;
}

/** Sets `size`, the sum of the entries' magnitudes, and `bound`, which the determinant's magnitude must pass. */
function exactBound(n, ops, constant) {
  const permanent = expansion(n, { ...ops, sub: ops.add, neg: (a) => a }).determinant;
  const allowed = ops.mul(
    "det",
    constant(({ cancellation }) => 1 / cancellation),
  );
  return `${ops.load("a", n * n).replace(/= (.*);/g, (_, value) => `= ${ops.abs(value)};`)}
${permanent}
const size = ${sum(ops, n * n, (p) => `a${p}`)};
const bound = ${ops.add(
    allowed,
    constant((limits) => limits.smallestDeterminant),
  )};`;
}

/** TypeScript kernels. Each answers false, with nothing written, where its closed form is not to be trusted. */
export function scalarClosedForms(n) {
  const constant = (pick) => pick(DOUBLE);
  const kernel = (name, { suffix, round }) => {
    const parts = expansion(n, scalar);
    return `export function ${name}${n}${suffix}(out: number[], a: number[]${name === "solve" ? ", b: number[]" : ""}): boolean {
const bound = quickBound${n}(a);
${scalar.load("a", n * n)}
${parts.determinant}
if (!(det * det > bound || isTrusted${n}(a, det))) return false;
${name === "det" ? "" : "const scale = 1 / det;"}
${RESULTS[name](n, scalar, parts, (p, _size, value) => `out[${p}] = ${round(value)};`)}
return true;
}`;
  };
  return `function quickBound${n}(a: number[]): number {
${scalar.load("a", n * n)}
${quickBound(n, scalar, constant)}
return bound;
}
function isTrusted${n}(a: number[], determinant: number): boolean {
${exactBound(n, scalar, constant)}
return size < ${DOUBLE.largestEntry} && Math.abs(determinant) > bound;
}
${kernel("det", PRECISIONS[0])}
${PRECISIONS.flatMap((precision) => [kernel("inverse", precision), kernel("solve", precision)]).join("\n")}`;
}

/** AssemblyScript kernels over `count` items. They reject those whose closed form is not to be trusted. */
export function simdClosedForms(n) {
  const constant = (pick) => `constant<T>(${pick(SINGLE).toExponential()}, ${pick(DOUBLE).toExponential()})`;
  const kernel = (name, outSize) => {
    const parts = expansion(n, simd);
    return `export function ${name}${n}<T>(out: usize, a: usize, b: usize, count: i32): void {
for (let item = 0; item < count; item += lanes<T>()) {
${simd.load("a", n * n)}
${quickBound(n, simd, constant)}
${parts.determinant}
const trusted = v128.gt<T>(v128.mul<T>(det, det), bound);
const scale = v128.div<T>(constant<T>(1, 1), det);
${RESULTS[name](n, simd, parts, (p, size, value) => `scatter<T>(out, ${p}, ${size}, ${value});`)}
if (!v128.all_true<i32>(trusted)) rejectUnless<T>(v128.or(trusted, isTrusted${n}<T>(a, det)), item);
a += ${16 * n * n}; b += ${16 * n}; out += ${16 * outSize};
}
}`;
  };
  return `function isTrusted${n}<T>(a: usize, determinant: v128): v128 {
${exactBound(n, simd, constant)}
return v128.and(v128.lt<T>(size, ${constant((limits) => limits.largestEntry)}), v128.gt<T>(v128.abs<T>(determinant), bound));
}
${kernel("det", 1)}\n${kernel("inverse", n * n)}\n${kernel("solve", n)}`;
}
