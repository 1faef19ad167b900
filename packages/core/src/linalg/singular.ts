import { fail, type Shape, showList } from "../protocol";

export { FLOAT32_NOISE, FLOAT64_NOISE } from "./dense/singular";

const describe = (shape: Shape, item: number): string =>
  shape.length > 2 ? `matrix ${item} of the ${showList(shape)} stack` : `the ${showList(shape)} matrix`;

export function failSingular(verb: string, shape: Shape, item = 0): never {
  const [m, n] = shape.slice(-2);
  const problem = m === n ? "is singular" : `has dependent ${m > n ? "columns" : "rows"}`;
  return fail(
    "singular",
    verb,
    `${describe(shape, item)} ${problem}, to within rounding; remove the dependence or regularise it`,
  );
}

export function failIndefinite(verb: string, shape: Shape, item = 0): never {
  const problem = "is not positive definite, to within rounding; add to its diagonal, or use lu or eigh";
  return fail("notPositiveDefinite", verb, `${describe(shape, item)} ${problem}`);
}
