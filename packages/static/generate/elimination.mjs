// Gaussian elimination with partial pivoting on local variables: `eliminate` and `substitute` of core's src/linalg/dense, unrolled.
import { lines, range, scalar, sum } from "./text.mjs";

/** Solves for each column of `b`, or answers false, with nothing written, unless `growthOf` would pass the matrix. */
export function scalarElimination(n) {
  const a = (i, j) => `a${i * n + j}`;
  const swap = (x, y, spare) => `${spare} = ${x}; ${x} = ${y}; ${y} = ${spare};`;
  const pivot = (k) => (i) =>
    `if (Math.abs(${a(i, k)}) > Math.abs(${a(k, k)})) {
${lines(n, (j) => swap(a(i, j), a(k, j), "value"))}
${swap(`row${i}`, `row${k}`, "row")}
}`;
  const reduce = (k) => (i) =>
    `${a(i, k)} *= scale${k};\n${lines(n, (j) => `${a(i, j)} -= ${a(i, k)} * ${a(k, j)};`, k + 1)}`;
  const step = (k) => `${lines(n, pivot(k), k + 1)}
const scale${k} = 1 / ${a(k, k)};
${lines(n, reduce(k), k + 1)}`;
  const less = (first, i, columns) => [first, ...columns.map((j) => `${a(i, j)} * x${j}`)].join(" - ");
  const back = (i) => `x${i} = (${less(`x${i}`, i, range(n, i + 1).reverse())}) * scale${i};`;
  return `export function eliminate${n}(out: number[], a: number[], b: number[], columns: number, dtype: string): boolean {
${scalar.load("a", n * n).replaceAll("const", "let")}
${lines(n, (i) => `let row${i} = ${i};`)}
let value: number, row: number;
${lines(n, (j) => `const squares${j} = ${sum(scalar, n, (i) => `${a(i, j)} * ${a(i, j)}`)} + SMALLEST_SQUARE;`)}
${lines(n, step)}
if (!(${range(n)
    .map((k) => `(squares${k} * scale${k} * scale${k})`)
    .join(" * ")} < growthLimit(dtype))) return false;
for (let j = 0; j < columns; j++) {
${lines(n, (i) => `let x${i} = ${less(`b[row${i} * columns + j]`, i, range(i))};`)}
${lines(n, (i) => back(n - 1 - i))}
${lines(n, (i) => `out[${i} * columns + j] = x${i};`)}
}
return true;
}`;
}
