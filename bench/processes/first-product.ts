// A process that prints the seconds from before importing core to the end of its first product.
const n = 64;
const start = performance.now();
const { dense, get, matmul } = await import("@structured-arrays/core");
const ones = dense(new Float32Array(n * n).fill(1), [n, n]);
const product = matmul(ones, ones);
const seconds = (performance.now() - start) / 1000;

const corner = get(product, [n - 1, n - 1]);
if (corner !== n) throw new Error(`The first product holds ${corner}, not ${n}.`);
console.log(seconds);

export {};
