// Counts read straight from one-hot indices, for when a table of all the counts is no larger than they are.
import { type Dense, makeDense, makeSparse, type OneHotFields, type Sparse } from "../protocol";

/** How often each class of a matrix occurs: its sum over the other axis. */
export function classCounts(
  { shape, axis, indices }: OneHotFields,
  over: number | undefined,
): Dense | undefined {
  if (shape.length !== 2 || over !== 1 - axis || shape[axis] > indices.length) return undefined;
  const counts = new Int32Array(shape[axis]);
  for (let i = 0; i < indices.length; i++) if (indices[i] >= 0) counts[indices[i]]++;
  return makeDense("int32", [counts.length], counts);
}

/** How often each class of `a` comes with each class of `b`: the product `a·b` over their other axes. */
export function pairCounts(a: OneHotFields, b: OneHotFields): Sparse | undefined {
  const [m, n] = [a.shape[0], b.shape[1]];
  const [rows, columns] = [a.indices, b.indices];
  if (a.shape.length !== 2 || b.shape.length !== 2 || a.axis !== 0 || b.axis !== 1 || m * n > rows.length)
    return undefined;
  const counts = new Int32Array(m * n);
  for (let i = 0; i < rows.length; i++) if ((rows[i] | columns[i]) >= 0) counts[rows[i] * n + columns[i]]++;
  const positions = new Float64Array(counts.length);
  let stored = 0;
  for (let position = 0; position < counts.length; position++) {
    positions[stored] = position;
    counts[stored] = counts[position];
    if (counts[position] > 0) stored++;
  }
  return makeSparse("int32", [m, n], positions.slice(0, stored), counts.slice(0, stored));
}
