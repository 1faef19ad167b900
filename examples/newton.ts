// Solves Bratu's equation, ∇²u + λ·exp(u) = 0, on the unit square with u = 0 at its edge, by Newton's method.
// Only the residual is written down. Its Jacobian comes out sparse, and `solve` factorises it as such.
//
//   tsx examples/newton.ts [points on a side]
import {
  type AnyArray,
  add,
  exp,
  max,
  mul,
  norm,
  pad,
  reshape,
  slice,
  solve,
  sub,
} from "@structured-arrays/core";
import { zeros } from "@structured-arrays/fill";
import { jacobian } from "@structured-arrays/projection/autodiff";

const n = Number(process.argv[2] ?? 199);
const lambda = 6;
const spacing = 1 / (n + 1);

/** The equation at each inner point of the grid, times the square of the spacing. */
function residual(u: AnyArray): AnyArray {
  const grid = reshape(u, [n, n]);
  // biome-ignore format: one line reads better than four
  const padded = pad(grid, [[1, 1], [1, 1]]);
  const shifted = (i: number, j: number) => slice(slice(padded, 0, i, i + n), 1, j, j + n);
  const neighbours = add(add(shifted(0, 1), shifted(2, 1)), add(shifted(1, 0), shifted(1, 2)));
  return reshape(add(sub(neighbours, mul(grid, 4)), mul(exp(grid), lambda * spacing ** 2)), [-1]);
}

let u: AnyArray = zeros([n * n]);
for (let step = 1; step <= 5; step++) {
  const slopes = jacobian(residual)(u);
  u = sub(u, solve(slopes, residual(u)));
  console.log(
    `step ${step}, ${slopes.kind} Jacobian, residual ${Number(norm(residual(u))).toExponential(1)}`,
  );
}
console.log(`highest point ${Number(max(u)).toFixed(4)}`);
