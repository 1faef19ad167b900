// The gradient of a Gaussian process's log likelihood by the logarithms of its length scale, signal and noise.
import {
  type AnyArray,
  add,
  cholesky,
  diag,
  dot,
  exp,
  jit,
  log,
  mul,
  solve,
  sub,
  sum,
} from "@structured-arrays/core";
import { eye } from "@structured-arrays/fill";
import { grad } from "@structured-arrays/projection/autodiff";
import { type JaxArray, jax, lend, toJax } from "../libraries/jax";
import { random } from "./random";
import { toArrays, vector } from "./tensor";
import { ours, type Sizes, type Workload, workload } from "./workload";

export function gaussianProcess(size: Sizes): Workload {
  const n = size(500, 419);
  return workload({
    name: "dense-gp-grad",
    title: `Gaussian process likelihood, ${n} points, float64`,
    target: 18,
    inChromium: true,
    // In jax-js, `exp` has the precision of float32.
    tolerance: 1e-3,
    essence: (slopes) => [slopes.map((slope) => slope[0])],
    input: () => {
      const { float64, near } = random();
      const x = float64([n], 5).data;
      const squares = new Float64Array(n * n).map((_, at) => (x[Math.floor(at / n)] - x[at % n]) ** 2);
      return {
        logs: [0, 0, -4].map((centre) => float64([], 0.1, centre)),
        distances: { shape: [n, n], data: squares },
        y: vector(x.map((at) => near(Math.sin(at), 0.2))),
      };
    },
    ours(input) {
      const { logs, distances, y } = toArrays(input);
      const gradient = jit(
        grad(([scale, signal, noise]: AnyArray[]) => {
          const covariance = exp(sub(signal, mul(distances, mul(0.5, exp(mul(-2, scale))))));
          const root = cholesky(add(covariance, mul(exp(noise), eye(n))));
          const whitened = solve(root, y);
          return sub(mul(-0.5, dot(whitened, whitened)), sum(log(diag(root))));
        }),
      );
      return ours(() => gradient(logs));
    },
    rivals: {
      "jax-js": jax((library, input) => {
        const { lax, numpy } = library;
        const { logs, distances, y } = toJax(library, input);
        const constants = [distances, numpy.eye(n, n, { dtype: numpy.float64 }), y.reshape([n, 1])];
        // `jit` fails on the gradient of a solve, so it compiles the covariance alone.
        const covariance = library.jit(
          ([scale, signal, noise]: JaxArray[], squares: JaxArray, identity: JaxArray) => {
            const decay = numpy.exp(scale.mul(-2)).mul(0.5);
            return numpy.exp(signal.sub(squares.mul(decay))).add(identity.mul(numpy.exp(noise)));
          },
        );
        const gradient = library.grad((params: JaxArray[], [squares, identity, column]: JaxArray[]) => {
          const root = lax.linalg.cholesky(covariance(params, squares, identity.ref));
          const whitened = lax.linalg.triangularSolve(root.ref, column, { leftSide: true, lower: true });
          const logDeterminant = numpy.log(root.mul(identity).sum(1)).sum();
          return numpy.square(whitened).sum().mul(-0.5).sub(logDeterminant);
        });
        return () => gradient(lend(logs), lend(constants));
      }),
      PyTorch: "gaussian_process",
    },
  });
}
