// Matrix products and transposes. All of `b` is read first and each row of `a` before its result, so `out` may be either.
import { lines, PRECISIONS, scalar, simd, sum } from "./text.mjs";

/** One row of the product with a k×n `b`. `at` turns a column into a position in `a` or `out`. */
function row(k, n, at, round) {
  const element = (j) => sum(scalar, k, (p) => scalar.mul(`a${p}`, `b${p * n + j}`));
  return `{
${lines(k, (p) => `const a${p} = a[${at(p, k)}];`)}
${lines(n, (j) => `out[${at(j, n)}] = ${round(element(j))};`)}
}`;
}

/** A k×k matrix times a k×n one, without a loop. */
function unrolled(name, k, n, round) {
  return `export function ${name}(out: number[], a: number[], b: number[]): void {
${scalar.load("b", k * n)}
${lines(k, (i) => row(k, n, (column, width) => i * width + column, round))}
}`;
}

/** Any number of rows times an n×n matrix. From here on a loop over the rows costs little, and saves code. */
function byRows(n) {
  return `export function rowsTimes${n}(out: number[], a: number[], b: number[], size: number): void {
${scalar.load("b", n * n)}
for (let i = 0; i < size; i += ${n}) ${row(n, n, (column) => (column ? `i + ${column}` : "i"), PRECISIONS[0].round)}
}`;
}

function transpose(n) {
  return `export function transpose${n}(out: number[], a: number[]): void {
${scalar.load("a", n * n)}
${lines(n * n, (p) => `out[${p}] = a${(p % n) * n + Math.floor(p / n)};`)}
}`;
}

export function scalarProducts() {
  const small = (n) =>
    PRECISIONS.flatMap(({ suffix, round }) => [
      unrolled(`product${n}${suffix}`, n, n, round),
      unrolled(`transform${n}${suffix}`, n, 1, round),
    ]);
  return [...[2, 3, 4].flatMap(small), byRows(5), byRows(6), transpose(3), transpose(4)].join("\n");
}

/** One vector's width of the columns of `count` products with inner size `k`, with `b` held in registers. */
export function simdProduct(k) {
  const term = (p) => simd.mul(`v128.load_splat<T>(a, ${p} * sizeof<T>())`, `b${p}`);
  return `export function productColumns${k}<T>(out: usize, a: usize, b: usize, count: i32, m: i32, n: i32): void {
const rowBytes = <usize>n * sizeof<T>();
for (let item = 0; item < count; item++) {
${lines(k, (p) => `const b${p} = v128.load(b); b += rowBytes;`)}
const end = out + rowBytes * m;
do {
v128.store(out, ${sum(simd, k, term)});
a += ${k} * sizeof<T>(); out += rowBytes;
} while (out < end);
}
}`;
}
