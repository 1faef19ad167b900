// Dense linear algebra in float64.
import { cholesky, type Dense, eigh, qr, solve, svd } from "@structured-arrays/core";
import type { Matrix } from "ml-matrix";
import { type Jax, type JaxArray, jax, lend, toJax } from "../libraries/jax";
import { type Random, random, symmetricMatrix } from "./random";
import { flatten, type Tensor, toArrays } from "./tensor";
import {
  type Answer,
  type Contender,
  count,
  ours,
  type Sizes,
  trial,
  type Workload,
  workload,
} from "./workload";

interface Input {
  operands: Tensor[];
}

const withJax = (f: (library: Jax, operands: JaxArray[]) => JaxArray[]) =>
  jax<Input>((library, input) => {
    const operands = toJax(library, input.operands);
    return () => f(library, lend(operands));
  });

function mlMatrix(
  f: (library: typeof import("ml-matrix"), operands: Matrix[]) => (Matrix | number[])[],
): Contender<Input> {
  return async (input) => {
    const library = await import("ml-matrix");
    const operands = input.operands.map(({ data, shape }) =>
      library.Matrix.from1DArray(shape[0], shape[1] ?? 1, data),
    );
    return trial(
      () => f(library, operands),
      (parts) => parts.map((x) => (Array.isArray(x) ? x : x.to1DArray())),
    );
  };
}

/** Each call frees the results of the one before, or the library would run out of WebAssembly memory and slow down. */
function numpyTs(name: "solve" | "cholesky" | "qr"): Contender<Input> {
  return async (input) => {
    const np = await import("numpy-ts");
    const operands = input.operands.map(({ data, shape }) => {
      const x = np.zeros(shape);
      x.data.set(data);
      return x;
    });
    let results: { dispose(): void }[] = [];
    const call = () => {
      for (const x of results) x.dispose();
      results = flatten(np.linalg[name](...operands));
      return results;
    };
    return trial(call, (parts) => parts.map((x) => np.flatten(x).data));
  };
}

/**
 * A factorisation fixes its vectors only up to sign. This makes the first row of one factor positive, and flips the
 * rows of the factor that it multiplies to match.
 */
function fixSigns(vectors: number, left: number, right?: number) {
  return (answer: Answer): Answer =>
    answer.map((part, at) => {
      const signed = (vector: (i: number) => number) =>
        Float64Array.from(part, (x, i) => x * Math.sign(answer[left][vector(i)]));
      if (at === left) return signed((i) => i % vectors);
      return at === right ? signed((i) => Math.floor(i / vectors)) : part;
    });
}

function factorisation(
  operands: (stream: Random) => Tensor[],
  f: (operands: Dense[]) => unknown,
  rest: Omit<Workload<Input>, "input" | "ours">,
): Workload {
  return workload<Input>({
    tolerance: 1e-8,
    inChromium: true,
    input: () => ({ operands: operands(random()) }),
    ours(input) {
      const arrays = toArrays(input.operands);
      return ours(() => f(arrays));
    },
    ...rest,
  });
}

// jax-js has no QR, and numpy-ts takes many seconds for an SVD or for eigenvectors.
export function factorisations(size: Sizes): Workload[] {
  const [n, rows, columns, order] = size([1000, 2000, 100, 300], [829, 1661, 83, 251]);
  const [square, tall] = [`${count(n)}×${count(n)}`, `${count(rows)}×${columns}`];
  const tallMatrix = ({ float64 }: Random) => [float64([rows, columns])];
  return [
    factorisation(
      ({ float64 }) => [float64([n, n]), float64([n])],
      ([a, b]) => solve(a, b),
      {
        name: "dense-solve",
        title: `Solve, ${square}`,
        target: 3,
        rivals: {
          "numpy-ts": numpyTs("solve"),
          "jax-js": withJax(({ numpy }, [a, b]) => [numpy.linalg.solve(a, b)]),
          "ml-matrix": mlMatrix((library, [a, b]) => [library.solve(a, b)]),
          NumPy: "solve",
        },
      },
    ),
    factorisation(
      (stream) => [symmetricMatrix(stream, n, 2 * Math.sqrt(n))],
      ([a]) => cholesky(a),
      {
        name: "dense-cholesky",
        title: `Cholesky, ${square}`,
        target: 3.5,
        rivals: {
          "numpy-ts": numpyTs("cholesky"),
          "jax-js": withJax(({ lax }, [a]) => [lax.linalg.cholesky(a)]),
          "ml-matrix": mlMatrix((library, [a]) => [
            new library.CholeskyDecomposition(a).lowerTriangularMatrix,
          ]),
          NumPy: "cholesky",
        },
      },
    ),
    factorisation(tallMatrix, ([a]) => qr(a), {
      name: "dense-qr",
      title: `QR, ${tall}`,
      target: 9,
      essence: fixSigns(columns, 0, 1),
      rivals: {
        "numpy-ts": numpyTs("qr"),
        "ml-matrix": mlMatrix((library, [a]) => {
          const factors = new library.QrDecomposition(a);
          return [factors.orthogonalMatrix, factors.upperTriangularMatrix];
        }),
        NumPy: "qr",
      },
    }),
    factorisation(tallMatrix, ([a]) => svd(a), {
      name: "dense-svd",
      title: `SVD, ${tall}`,
      target: 7,
      essence: fixSigns(columns, 0, 2),
      rivals: {
        "jax-js": withJax(({ numpy }, [a]) => flatten(numpy.linalg.svd(a, { fullMatrices: false }))),
        "ml-matrix": mlMatrix((library, [a]) => {
          const factors = new library.SVD(a);
          return [factors.leftSingularVectors, factors.diagonal, factors.rightSingularVectors.transpose()];
        }),
        NumPy: "svd",
      },
    }),
    factorisation(
      (stream) => [symmetricMatrix(stream, order, 0)],
      ([a]) => eigh(a),
      {
        name: "dense-eigh",
        title: `Symmetric eigenvectors, ${order}×${order}`,
        target: 5,
        essence: fixSigns(order, 1),
        rivals: {
          "jax-js": withJax(({ numpy }, [a]) => numpy.linalg.eigh(a, { symmetrizeInput: false })),
          "ml-matrix": mlMatrix((library, [a]) => {
            const factors = new library.EVD(a, { assumeSymmetric: true });
            return [factors.realEigenvalues, factors.eigenvectorMatrix];
          }),
          NumPy: "eigh",
        },
      },
    ),
  ];
}
