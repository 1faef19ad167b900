// Matrix products and transposes. All of `b` is read first and each row of `a` before its result, so `out` may be either.
import { lines, PRECISIONS, scalar, simd, sum } from "./text.mjs";

/** Element `j` of a row of the product with a k×n `b`. */
const element = (k, n, j) => sum(scalar, k, (p) => scalar.mul(`a${p}`, `b${p * n + j}`));

/** A k×k matrix times a k×n one, without a loop. */
function unrolled(name, k, n, { suffix, round }) {
  const row = (i) => `{
${lines(k, (p) => `const a${p} = a[${i * k + p}];`)}
${lines(n, (j) => `out[${i * n + j}] = ${round(element(k, n, j))};`)}
}`;
  return `export function ${name}${k}${suffix}(out: number[], a: number[], b: number[]): void {
${scalar.load("b", k * n)}
${lines(k, row)}
}`;
}

/** Any number of rows times an n×n matrix. From 5×5 on, a loop over the rows costs little and saves code. */
function byRows(n) {
  const at = (j) => (j ? `i + ${j}` : "i");
  return `export function rowsTimes${n}(out: number[], a: number[], b: number[], size: number): void {
${scalar.load("b", n * n)}
for (let i = 0; i < size; i += ${n}) {
${lines(n, (p) => `const a${p} = a[${at(p)}];`)}
${lines(n, (j) => `out[${at(j)}] = ${element(n, n, j)};`)}
}
}`;
}

function transpose(n) {
  return `export function transpose${n}(out: number[], a: number[]): void {
${scalar.load("a", n * n)}
${lines(n * n, (p) => `out[${p}] = a${(p % n) * n + Math.floor(p / n)};`)}
}`;
}

export function scalarProducts() {
  const small = (n) => (precision) => [
    unrolled("transform", n, 1, precision),
    unrolled("product", n, n, precision),
  ];
  return [
    ...[2, 3, 4].flatMap((n) => PRECISIONS.flatMap(small(n))),
    ...[5, 6].map(byRows),
    ...[3, 4].map(transpose),
  ].join("\n");
}

/** One vector's width of the columns of `count` products with inner size `k`, with `b` held in registers. */
export function simdProduct(k) {
  const ops = simd();
  const term = (p) => ops.mul(`v128.load_splat<T>(a, ${p} * sizeof<T>())`, `b${p}`);
  return `export function productColumns${k}<T>(out: usize, a: usize, b: usize, count: i32, m: i32, n: i32): void {
const rowBytes = <usize>n * sizeof<T>();
for (let item = 0; item < count; item++) {
${lines(k, (p) => `const b${p} = v128.load(b); b += rowBytes;`)}
const end = out + rowBytes * m;
do {
v128.store(out, ${sum(ops, k, term)});
a += ${k} * sizeof<T>(); out += rowBytes;
} while (out < end);
}
}`;
}

/** The same for n×n operands, with no loop over the rows. */
export function simdSquareProduct(n) {
  const ops = simd();
  const at = (position) => `${position} * sizeof<T>()`;
  // Half of a row is spread by shuffles and half by loads, which keeps both kinds of unit busy.
  const entry = (i, p) =>
    p < 2 ? `spread${["First", "Second"][p]}<T>(row${i})` : `v128.load_splat<T>(a, ${at(i * n + p)})`;
  const term = (i) => (p) => ops.mul(entry(i, p), `b${p}`);
  return `export function squareColumns${n}<T>(out: usize, a: usize, b: usize, count: i32): void {
for (let item = 0; item < count; item++, out += ${at(n * n)}, a += ${at(n * n)}, b += ${at(n * n)}) {
${lines(n, (p) => `const b${p} = v128.load(b, ${at(p * n)});`)}
${lines(n, (i) => `const row${i} = v128.load(a, ${at(i * n)});\nv128.store(out, ${sum(ops, n, term(i))}, ${at(i * n)});`)}
}
}`;
}
