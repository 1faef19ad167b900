import {
  astype,
  dense,
  diagonal,
  lower,
  offset,
  rowSparse,
  sparse,
  symmetric,
  transpose,
  upper,
} from "@structured-arrays/core";
import { eye, fill, fillFamily, oneElement, ones, zeros } from "@structured-arrays/fill";
import { oneHot, oneHotFamily } from "@structured-arrays/onehot";
import { smatrix, staticFamily, svector } from "@structured-arrays/static";

export const families = [fillFamily, oneHotFamily, staticFamily];

const square = () => dense(Float32Array.of(1, 2, 3, 4), [2, 2]);
const someRows = () => rowSparse({ shape: [3, 2], rows: [2, 0], values: [1, 2, 3, 4] });

/**
 * An array of each CPU kind with its kind, dtype and values. `fixtures/version-1.safetensors` holds these under the
 * same names, so an entry may not be changed or added here without a new fixture beside that one.
 */
// biome-ignore format: one sample a line
export const samples = {
  dense: [square, "dense", "float32", [[1, 2], [3, 4]]],
  integers: [() => dense(Int32Array.of(-7, 2147483647)), "dense", "int32", [-7, 2147483647]],
  flags: [() => astype(dense([1, 0, 1]), "bool"), "dense", "bool", [1, 0, 1]],
  scalar: [() => dense([0.1], []), "dense", "float64", 0.1],
  empty: [() => dense([], [2, 0]), "dense", "float64", [[], []]],
  transposed: [() => transpose(square()), "transposed", "float32", [[1, 3], [2, 4]]],
  columns: [() => transpose(someRows()), "transposed", "float64", [[3, 0, 1], [4, 0, 2]]],
  diagonal: [() => diagonal(dense([1, 2])), "diagonal", "float64", [[1, 0], [0, 2]]],
  staticDiagonal: [() => diagonal(svector([3, 4])), "diagonal", "float64", [[3, 0], [0, 4]]],
  fillDiagonal: [() => diagonal(fill(5, [2])), "diagonal", "float64", [[5, 0], [0, 5]]],
  upper: [() => upper(square()), "upper", "float32", [[1, 2], [0, 4]]],
  lower: [() => lower(square()), "lower", "float32", [[1, 0], [3, 4]]],
  symmetric: [() => symmetric(square()), "symmetric", "float32", [[1, 2], [2, 4]]],
  sparse: [() => sparse({ shape: [2, 3], rows: [1, 0], cols: [2, 1], values: [5, 6] }), "sparse", "float64", [[0, 6, 0], [0, 0, 5]]],
  rowSparse: [someRows, "rowSparse", "float64", [[3, 4], [0, 0], [1, 2]]],
  offset: [() => offset(square(), [-1, 5]), "offset", "float32", [[1, 2], [3, 4]]],
  fill: [() => fill(-Infinity, [2], { dtype: "float32" }), "fill", "float32", [-Infinity, -Infinity]],
  zeros: [() => zeros([1, 2], { dtype: "int32" }), "zeros", "int32", [[0, 0]]],
  ones: [() => ones([2]), "ones", "float64", [1, 1]],
  eye: [() => eye(2, 3), "eye", "float64", [[1, 0, 0], [0, 1, 0]]],
  oneElement: [() => oneElement(2.5, [1, 0], [2, 2]), "oneElement", "float64", [[0, 0], [2.5, 0]]],
  oneHot: [() => oneHot([2, -1], 3, { ignore: -1 }), "oneHot", "bool", [[0, 0, 1], [0, 0, 0]]],
  oneHotColumns: [() => oneHot([2, 0], 3, { axis: 0 }), "oneHot", "bool", [[0, 1], [0, 0], [1, 0]]],
  static: [() => smatrix([[1, 2], [3, 4]]), "static", "float64", [[1, 2], [3, 4]]],
};

/** The values other than arrays that a file can hold. */
export const plainValues = {
  numbers: [0, -0, 0.1, 1e308, Number.NaN, Infinity, -Infinity],
  text: ["", "naïve 🙂", "\ud800"],
  others: [true, false, null, undefined, [], {}],
  bytes: Uint8Array.of(0, 200),
  seeds: BigUint64Array.of(2n ** 63n),
  markers: [{ kind: "noTangent" }, { kind: "zeroTangent" }],
};

export function sampleArrays() {
  return Object.fromEntries(Object.entries(samples).map(([name, [make]]) => [name, make()]));
}
