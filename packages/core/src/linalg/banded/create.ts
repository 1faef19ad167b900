import { arrayFrom } from "../../create/dense";
import {
  type AnyArray,
  bandLength,
  checkDType,
  checkShape,
  checkValue,
  type DType,
  type DTypeOption,
  dtypeIn,
  fail,
  MAX_STORED,
  promote,
  type Shape,
  showList,
  strict,
} from "../../protocol";
import { elementsIn } from "../../standard/elements";
import { bandsByOffset, offsetsIn, zeroBands } from "./bands";
import { type Banded, makeBanded } from "./family";

/** A vector of the band's own length, or one number for all of it. */
export type Band = number | ArrayLike<number> | AnyArray;

function checkOffsets(verb: string, given: ArrayLike<number>, count: number): number[] {
  if (typeof given?.length !== "number") fail("dtype", verb, "offsets must be a list, such as [-1, 0, 1]");
  const offsets = Array.from(given);
  if (offsets.length !== count) fail("shape", verb, `${count} bands but ${offsets.length} offsets`);
  if (!offsets.every((offset) => Number.isInteger(offset) && Math.abs(offset) <= MAX_STORED))
    fail("bounds", verb, `the offsets are ${showList(offsets)}; use whole numbers that fit int32`);
  if (new Set(offsets).size < count) fail("bounds", verb, `the offsets ${showList(offsets)} repeat`);
  return offsets;
}

function assemble(
  verb: string,
  bands: readonly (AnyArray | number)[],
  offsets: number[],
  shape: Shape,
  wanted?: DType,
): Banded {
  const arrays = bands.filter((band) => typeof band !== "number");
  const natural = arrays.length > 0 ? arrays.map((band) => band.dtype).reduce(promote) : "float64";
  const isWhole = bands.every(
    (band) => typeof band !== "number" || (natural === "int32" && band === (band | 0)),
  );
  const dtype = checkDType(verb, wanted ?? (natural === "float32" || isWhole ? natural : "float64"));
  for (const [i, band] of bands.entries()) {
    const length = bandLength(shape, offsets[i]);
    if (typeof band === "number" || band.shape.length === 0 || String(band.shape) === String(length))
      continue;
    fail(
      "shape",
      verb,
      `the band at offset ${offsets[i]} of ${showList(shape)} has ${length} elements, got ${showList(band.shape)}`,
    );
  }
  const result = zeroBands(verb, dtype, shape, offsetsIn(shape, offsets));
  const places = bandsByOffset(result);
  for (const [i, band] of bands.entries()) {
    const place = places.get(offsets[i]);
    if (typeof band === "number") place?.fill(checkValue(verb, band, dtype));
    else if (band.shape.length === 0) place?.fill(elementsIn(verb, band, dtype)[0]);
    else place?.set(elementsIn(verb, band, dtype));
  }
  return makeBanded(result);
}

const bandFrom = (verb: string, band: Band, dtype?: DType) =>
  typeof band === "number" ? band : arrayFrom(verb, band, dtype);

/**
 * A matrix that stores a copy of some whole diagonals. A positive offset lies above the main diagonal, and each band is
 * a vector of its own length or one number. Products, sums, solves and determinants cost what the bands cost.
 * @example
 * toArray(banded([[1, 2], 7], [0, 1], [2, 3])); // => [[1, 7, 0], [0, 2, 7]]
 * banded([[1, 2, 3]], [1], [3, 3]); // throws "banded: the band at offset 1 of [3, 3] has 2 elements"
 */
export const banded = /* @__PURE__ */ strict(
  "banded(bands, offsets, shape, { dtype })",
  (bands: readonly Band[], offsets: ArrayLike<number>, shape: Shape, options?: DTypeOption): Banded => {
    const verb = "banded";
    if (!Array.isArray(bands))
      fail("dtype", verb, "bands must be a list of vectors or numbers, such as [-1, 2, -1]");
    const checked = checkShape(verb, shape);
    if (checked.length !== 2) fail("shape", verb, `expected the shape of a matrix, got ${showList(checked)}`);
    const dtype = dtypeIn(options);
    const parts = Array.from(bands, (band) => bandFrom(verb, band, dtype));
    return assemble(verb, parts, checkOffsets(verb, offsets, parts.length), checked, dtype);
  },
);

/**
 * The square `banded` matrix with these bands below, on and above its diagonal. Any two of them may be numbers.
 * @example
 * toArray(tridiagonal(-1, [2, 2, 2], [5, 6])); // => [[2, 5, 0], [-1, 2, 6], [0, -1, 2]]
 */
export const tridiagonal = /* @__PURE__ */ strict(
  "tridiagonal(below, main, above, { dtype })",
  (below: Band, main: Band, above: Band, options?: DTypeOption): Banded => {
    const verb = "tridiagonal";
    const dtype = dtypeIn(options);
    const parts = [below, main, above].map((band) => bandFrom(verb, band, dtype));
    const [first, middle, last] = parts.map((band) => (band as AnyArray).shape?.[0]);
    const n = middle ?? (first ?? last) + 1;
    if (Number.isNaN(n))
      fail("shape", verb, "one band must be a vector; for three numbers use banded, which takes a shape");
    return assemble(verb, parts, [-1, 0, 1], checkShape(verb, [n, n]), dtype);
  },
);
