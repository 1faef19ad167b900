// The determinant, inverse and solution of a small system by Laplace's expansion, in any dialect.
//
// Cofactors are accurate while the determinant is not much smaller than the terms that sum to it. The quick
// check bounds those terms by the matrix's norm, and also fails on overflow and underflow. A badly scaled
// matrix, such as a far translation, goes on to the exact check, which adds up the terms' magnitudes.
import { range, sum } from "./text.mjs";

/** How far the determinant may cancel, and the magnitudes within which nothing overflows or underflows. */
export const LIMITS = {
  float64: { cancellation: 1024, largestEntry: 1e40, smallestDeterminant: 1e-100, rightSide: [1e-60, 1e60] },
  float32: { cancellation: 256, largestEntry: 1e6, smallestDeterminant: 1e-12, rightSide: [1e-10, 1e15] },
};

/** Minors of the matrix a0, a1, …, with b0, b1, … as column `n`. Shared ones are declared in `statements`. */
function expansion(n, ops, entry = (value) => value) {
  const statements = new Set();
  const without = (list, value) => list.filter((other) => other !== value);
  const expand = (rows, columns, sign) => {
    // Expanding along the unpaired row lets all the cofactors of a 4×4 share twelve 2×2 minors.
    const row = rows.find((r) => !rows.includes(r ^ 1)) ?? rows[0];
    const terms = [[], []];
    for (const [k, column] of columns.entries()) {
      const value = entry(column === n ? `b${row}` : `a${row * n + column}`);
      const term =
        rows.length > 1 ? ops.mul(value, minor(without(rows, row), without(columns, column))) : value;
      terms[(sign + k + rows.indexOf(row)) % 2].push(term);
    }
    const [plus, minus] = terms;
    return plus.length ? minus.reduce(ops.sub, plus.reduce(ops.add)) : ops.neg(minus[0]);
  };
  const minor = (rows, columns, sign = 0) => {
    const value = expand(rows, columns, sign);
    if (rows.length === 1) return value;
    const name = `${sign % 2 ? "negated" : "minor"}${rows.join("")}${columns.join("")}`;
    statements.add(`const ${name} = ${value};`);
    return name;
  };
  const cofactor = (i, j) => (i ? expand : minor)(without(range(n), i), without(range(n), j), i + j);
  /** The determinant with `b` in place of column `j`, or for `j = n` the determinant itself. */
  const replaced = (j) => expand(range(n), without(range(n + 1), j), Math.max(0, n - 1 - j));
  return { statements, cofactor, replaced };
}

/** Statements that set `det`, and the elements of the result in terms of it and of `scale`, its reciprocal. */
export function closedForm(name, n, ops) {
  const { statements, cofactor, replaced } = expansion(n, ops);
  const scaled = (value) => ops.mul(value, "scale");
  const det = name === "inverse" ? sum(ops, n, (j) => ops.mul(`a${j}`, cofactor(0, j))) : replaced(n);
  const results = {
    det: () => ["det"],
    inverse: () => range(n * n).map((p) => scaled(cofactor(p % n, Math.floor(p / n)))),
    solve: () => range(n).map((j) => scaled(replaced(j))),
  }[name]();
  return { statements: [...statements, `const det = ${det};`].join("\n"), results };
}

/**
 * `squares` sets `scale` to the sum of squares, and `passes` compares the determinant with Hadamard's bound.
 * The variable is later reused for the reciprocal: one more would make the 3×3 kernels too long for V8 to inline.
 */
export function quickCheck(n, ops, { cancellation }) {
  const factor = ops.number(1 / (n ** n * cancellation ** 2));
  const bound = [...Array(n).fill("scale"), factor].reduce(ops.mul);
  return {
    squares: `let scale = ${sum(ops, n * n, (p) => ops.mul(`a${p}`, `a${p}`))};`,
    passes: ops.greater(ops.mul("det", "det"), bound),
  };
}

/** Statements that set `isAccurate`: whether `det` can be trusted, however the matrix is scaled. */
export function exactCheck(n, ops, { cancellation, largestEntry, smallestDeterminant }) {
  const { statements, replaced } = expansion(n, { ...ops, sub: ops.add }, ops.abs);
  const bound = ops.add(ops.mul(replaced(n), ops.number(1 / cancellation)), ops.number(smallestDeterminant));
  const inRange = ops.greater(
    ops.number(largestEntry),
    sum(ops, n * n, (p) => ops.abs(`a${p}`)),
  );
  return `${[...statements].join("\n")}\nconst isAccurate = ${ops.and(inRange, ops.greater(ops.abs("det"), bound))};`;
}

/** Statements that set `inRange`: whether Cramer's rule can multiply by `b` safely. */
export function rightSideCheck(n, ops, { rightSide: [least, most] }) {
  const notTiny = ops.or(ops.greater("size", ops.number(least)), ops.equal("size", ops.number(0)));
  return `const size = ${sum(ops, n, (i) => ops.abs(`b${i}`))};
const inRange = ${ops.and(ops.greater(ops.number(most), "size"), notTiny)};`;
}
