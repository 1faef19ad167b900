// Tracks a drone from noisy position fixes with a Kalman filter. It needs @structured-arrays/static alone.
// The state is three coordinates and their three velocities; a fix sees only the coordinates.
//
//   tsx examples/kalman-filter.ts
import {
  add,
  cholesky,
  dot,
  eigh,
  expm,
  identity,
  map,
  matmul,
  mul,
  norm,
  type SMatrix,
  type SVector,
  smatrix,
  solve,
  sub,
  svector,
  transpose,
  zeros,
} from "@structured-arrays/static";

/** A Gaussian belief about a state of `N` numbers. */
interface Belief<N extends number> {
  readonly mean: SVector<N>;
  readonly covariance: SMatrix<N, N>;
}

/** A linear map from `N` numbers to `M`, and the covariance of the noise that it adds. */
interface NoisyMap<M extends number, N extends number> {
  readonly matrix: SMatrix<M, N>;
  readonly noise: SMatrix<M, M>;
}

/** The covariance of `a·x`, from that of `x`. */
function sandwich<M extends number, N extends number>(
  a: SMatrix<M, N>,
  covariance: SMatrix<N, N>,
): SMatrix<M, M> {
  return matmul(matmul(a, covariance), transpose(a));
}

/** The belief about the map's output: the next state, or the next fix. */
function predict<M extends number, N extends number>(
  belief: Belief<N>,
  { matrix, noise }: NoisyMap<M, N>,
): Belief<M> {
  return { mean: matmul(matrix, belief.mean), covariance: add(sandwich(matrix, belief.covariance), noise) };
}

/** The belief after a fix, and how surprising the fix was. A filter that is tuned well averages `M`. */
function correct<M extends number, N extends number>(
  belief: Belief<N>,
  sensor: NoisyMap<M, N>,
  fix: SVector<M>,
): { belief: Belief<N>; surprise: number } {
  const expected = predict(belief, sensor);
  const innovation = sub(fix, expected.mean);
  const gain = transpose(solve(expected.covariance, matmul(sensor.matrix, belief.covariance)));
  // Joseph's form, a sum of two covariances, stays positive definite under rounding.
  const kept = sub(identity(belief.mean.shape[0]), matmul(gain, sensor.matrix));
  return {
    belief: {
      mean: add(belief.mean, matmul(gain, innovation)),
      covariance: add(sandwich(kept, belief.covariance), sandwich(gain, sensor.noise)),
    },
    surprise: dot(innovation, solve(expected.covariance, innovation)),
  };
}

const STEPS = 20_000;
const STEP_SECONDS = 0.1;

/** Velocity moves the position, and drag slows the velocity. */
const rates = smatrix([
  [0, 0, 0, 1, 0, 0],
  [0, 0, 0, 0, 1, 0],
  [0, 0, 0, 0, 0, 1],
  [0, 0, 0, -0.05, 0, 0],
  [0, 0, 0, 0, -0.05, 0],
  [0, 0, 0, 0, 0, -0.2],
]);
const motion: NoisyMap<6, 6> = {
  matrix: expm(mul(rates, STEP_SECONDS)),
  noise: mul(identity(6), svector([1e-4, 1e-4, 1e-4, 0.02, 0.02, 0.01])),
};
const gps: NoisyMap<3, 6> = {
  matrix: smatrix([
    [1, 0, 0, 0, 0, 0],
    [0, 1, 0, 0, 0, 0],
    [0, 0, 1, 0, 0, 0],
  ]),
  noise: smatrix([
    [4, 1, 0],
    [1, 4, 0],
    [0, 0, 9],
  ]),
};

let seed = 1;

function uniform(): number {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

function gaussian(): number {
  return Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

/** One real outcome of the map, with its noise. */
function simulate<M extends number, N extends number>(
  { matrix, noise }: NoisyMap<M, N>,
  input: SVector<N>,
): SVector<M> {
  const exact = matmul(matrix, input);
  return add(exact, matmul(cholesky(noise), map(exact, gaussian)));
}

let truth = svector([0, 0, 30, 5, 0, 0]);
let belief: Belief<6> = { mean: zeros([6]), covariance: mul(identity(6), 1000) };
const totals = { fixError: 0, filterError: 0, surprise: 0 };

for (let step = 0; step < STEPS; step++) {
  truth = simulate(motion, truth);
  const fix = simulate(gps, truth);
  const corrected = correct(predict(belief, motion), gps, fix);
  belief = corrected.belief;
  totals.fixError += norm(sub(fix, matmul(gps.matrix, truth))) ** 2;
  totals.filterError += norm(matmul(gps.matrix, sub(belief.mean, truth))) ** 2;
  totals.surprise += corrected.surprise;
}

const axes = map(eigh(sandwich(gps.matrix, belief.covariance)).values, Math.sqrt);
console.log(`error of a raw fix:    ${Math.sqrt(totals.fixError / STEPS).toFixed(2)} m`);
console.log(`error of the filter:   ${Math.sqrt(totals.filterError / STEPS).toFixed(2)} m`);
console.log(
  `error that it expects: ${norm(axes).toFixed(2)} m (axes ${axes.data.map((x) => x.toFixed(2)).join(", ")})`,
);
console.log(`mean surprise:         ${(totals.surprise / STEPS).toFixed(2)} (3 is ideal)`);
