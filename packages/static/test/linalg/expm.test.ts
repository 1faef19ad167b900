import { expm, smatrix } from "@structured-arrays/static";
import { expect, test } from "vitest";
import {
  diagonalOf,
  expectClose,
  flip,
  matrixOf,
  multiply,
  orthogonal,
  range,
  SIZES,
  seeded,
} from "../support";

test("it exponentiates the eigenvalues of a symmetric matrix", () => {
  const random = seeded(11);
  for (const n of SIZES) {
    for (const scale of [1e-300, 1e-3, 0.7, 5, 300]) {
      const q = orthogonal(random, n);
      const values = range(n).map(() => scale * random());
      const [a, expected] = [values, values.map(Math.exp)].map((list) =>
        multiply(q, diagonalOf(list), flip(q)),
      );
      expectClose(expm(matrixOf(a)).data, expected.flat(), 1e-14 * (1 + scale));
    }
  }
});

test("a skew matrix gives a rotation", () => {
  for (const angle of [0.1, 3, 1000]) {
    const [c, s] = [Math.cos(angle), Math.sin(angle)];
    expectClose(
      expm(
        smatrix([
          [0, -angle],
          [angle, 0],
        ]),
      ).data,
      [c, -s, s, c],
      1e-15 * (1 + angle),
    );
  }
});

test("every entry keeps its digits in stiff and far from normal matrices", () => {
  const cases = [
    [
      [
        [1, 1e8],
        [0, -1],
      ],
      [Math.E, 1e8 * Math.sinh(1), 0, 1 / Math.E],
    ],
    [
      [
        [-1e10, 0],
        [0, 1],
      ],
      [0, 0, 0, Math.E],
    ],
    [
      [
        [-1e300, 0],
        [0, -50],
      ],
      [0, 0, 0, Math.exp(-50)],
    ],
    [
      [
        [0, 1e300],
        [0, 0],
      ],
      [1, 1e300, 0, 1],
    ],
  ];
  for (const [rows, expected] of cases) {
    for (const [p, value] of expm(matrixOf(rows)).data.entries()) expectClose([value], [expected[p]]);
  }
});

test("input that is not finite gives NaN", () => {
  expect(expm(smatrix([[Infinity]])).data).toEqual([NaN]);
});
