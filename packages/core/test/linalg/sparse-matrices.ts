// Seeded sparse matrices that are hard to factorise, each in its own way.
import { rand, type Sparse, sparse } from "../../src";

type Put = (row: number, column: number, value: number) => void;

export function assemble(n: number, fill: (put: Put) => void, width = n): Sparse {
  const [rows, cols, values]: number[][] = [[], [], []];
  fill((row, column, value) => {
    rows.push(row);
    cols.push(column);
    values.push(value);
  });
  return sparse({ shape: [n, width], rows, cols, values });
}

export function generator(seed: number) {
  const pool = rand([65537], { seed }).data;
  let drawn = 0;
  const unit = () => pool[drawn++ % pool.length];
  const order = (n: number) => {
    const keys = Array.from({ length: n }, unit);
    return [...keys.keys()].sort((i, j) => keys[i] - keys[j]);
  };
  return { unit, order, signed: () => 2 * unit() - 1, below: (count: number) => Math.floor(unit() * count) };
}
export type Generator = ReturnType<typeof generator>;

/** Calls `f` for each pair of neighbours in a grid. */
export function forEachEdge(sides: number[], f: (i: number, j: number) => void): void {
  const n = sides.reduce((size, side) => size * side);
  for (let axis = 0, step = 1; axis < sides.length; step *= sides[axis++]) {
    for (let i = 0; i < n; i++) if (Math.floor(i / step) % sides[axis] > 0) f(i - step, i);
  }
}

export function stencil(sides: number[], centre: number, wind = 0): Sparse {
  const n = sides.reduce((size, side) => size * side);
  return assemble(n, (put) => {
    for (let i = 0; i < n; i++) put(i, i, centre);
    forEachEdge(sides, (i, j) => {
      put(i, j, -1 + wind);
      put(j, i, -1 - wind);
    });
  });
}

/** The Laplacian of a grid with no fixed point, which sends a constant to 0. */
export function freeLaplacian(sides: number[], weight: () => number): Sparse {
  return assemble(
    sides.reduce((size, side) => size * side),
    (put) =>
      forEachEdge(sides, (i, j) => {
        const w = weight();
        put(i, i, w);
        put(j, j, w);
        put(i, j, -w);
        put(j, i, -w);
      }),
  );
}

/** The same entries, each moved or changed by `f`. */
export function remapped(a: Sparse, f: (row: number, column: number, value: number) => number[]): Sparse {
  const [n] = a.shape;
  return assemble(n, (put) =>
    a.positions.forEach((position, e) => {
      const [row, column, value] = f(Math.floor(position / n), position % n, a.values[e]);
      put(row, column, value);
    }),
  );
}

function shuffled(r: Generator, a: Sparse): Sparse {
  const [rows, columns] = [r.order(a.shape[0]), r.order(a.shape[0])];
  return remapped(a, (i, j, value) => [rows[i], columns[j], value]);
}

function scattered(r: Generator, n: number, allows: (i: number, j: number) => boolean): Sparse {
  return assemble(n, (put) => {
    for (let i = 0; i < n; i++) put(i, i, 1 + r.unit());
    for (let e = 0; e < 4 * n; e++) {
      const [i, j] = [r.below(n), r.below(n)];
      if (i !== j && allows(i, j)) put(i, j, r.signed());
    }
  });
}

/** Each is regular, with a few hundred rows. */
export const HARD: Record<string, (r: Generator) => Sparse> = {
  "positive definite": () => stencil([15, 16], 4),
  "negative definite": () => remapped(stencil([15, 16], 4), (i, j, value) => [i, j, -value]),
  "three dimensions": () => stencil([6, 6, 7], 6, 0.3),
  "symmetric, with a positive diagonal, and indefinite": (r) => stencil([15, 16], 0.5 + r.unit()),
  "strong convection": () => stencil([15, 16], 0.3, 20),
  "a tiny diagonal": () => stencil([15, 16], 1e-13),
  "a shuffled diagonal": (r) => shuffled(r, stencil([15, 16], 4, 0.2)),
  "a saddle point": (r) =>
    assemble(300, (put) => {
      for (let i = 0; i < 200; i++) put(i, i, 4);
      forEachEdge([10, 20], (i, j) => [put(i, j, -1), put(j, i, -1)]);
      for (let i = 200; i < 300; i++) {
        for (const j of [2 * (i - 200), r.below(200)]) {
          const value = 1 + r.unit();
          put(i, j, value);
          put(j, i, value);
        }
      }
    }),
  "an arrow": (r) =>
    assemble(300, (put) => {
      for (let i = 0; i < 300; i++) put(i, i, 1 + r.unit());
      for (let i = 2; i < 300; i++)
        for (const hub of [0, 1]) [put(hub, i, r.signed()), put(i, hub, r.signed())];
    }),
  "no pattern": (r) => scattered(r, 250, () => true),
  lower: (r) => scattered(r, 200, (i, j) => j < i),
  upper: (r) => scattered(r, 200, (i, j) => j > i),
  "a shuffled triangle": (r) =>
    shuffled(
      r,
      scattered(r, 200, (i, j) => j < i),
    ),
  "separate blocks": (r) =>
    shuffled(
      r,
      scattered(r, 200, (i, j) => i % 3 === j % 3),
    ),
  "fixed values": (r) =>
    assemble(240, (put) => {
      for (let i = 0; i < 240; i++) put(i, i, i < 15 ? 1 + r.unit() : 4);
      forEachEdge([15, 16], (i, j) => [i < 15 || put(i, j, -1), j < 15 || put(j, i, -1)]);
    }),
  "a narrow band that needs pivots": (r) =>
    assemble(200, (put) => {
      for (let i = 0; i < 200; i++) {
        for (let j = Math.max(0, i - 2); j < Math.min(200, i + 3); j++)
          put(i, j, i === j ? 1e-9 : r.signed());
      }
    }),
};
