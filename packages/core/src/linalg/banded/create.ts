import { arrayFrom } from "../../create/dense";
import { apply } from "../../dispatch/dispatch";
import {
  type AnyArray,
  bandLength,
  type Call,
  checkDType,
  checkShape,
  checkValue,
  type DType,
  type DTypeOption,
  fail,
  floating,
  isNumberLike,
  MAX_STORED,
  newStorage,
  type Operand,
  type Operands,
  type Placed,
  type Primitive,
  promote,
  type Shape,
  sameShape,
  shapeOf,
  showList,
  sizeOf,
  strict,
} from "../../protocol";
import { elementsIn } from "../../standard/elements";
import { bandPosition, bandStarts, bandsByOffset, offsetsIn, zeroBands } from "./bands";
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

type Settings = [offsets: readonly number[], shape: Shape, dtype: DType];

/** A number does not widen the dtype of the vectors beside it, unless they cannot hold it. */
function dtypeFor(bands: Operands): DType {
  const arrays = bands.filter((band) => !isNumberLike(band)) as AnyArray[];
  const dtype = arrays.length > 0 ? arrays.map((band) => band.dtype).reduce(promote) : "float64";
  const fits = (band: Operand) =>
    !isNumberLike(band) || (dtype === "int32" && typeof band === "number" && band === (band | 0));
  return dtype === "float32" || bands.every(fits) ? dtype : "float64";
}

function assemble(verb: string, bands: Operands, offsets: number[], shape: Shape, wanted?: DType): AnyArray {
  const dtype = checkDType(verb, wanted ?? dtypeFor(bands));
  for (const [i, band] of bands.entries()) {
    const length = bandLength(shape, offsets[i]);
    if (typeof band === "number") checkValue(verb, band, dtype);
    else if (band.shape.length > 0 && !sameShape(band.shape, [length])) {
      const place = `the band at offset ${offsets[i]} of ${showList(shape)}`;
      fail("shape", verb, `${place} has ${length} elements, got ${showList(band.shape)}`);
    }
  }
  return fromBands(bands, offsets, shape, dtype);
}

const fromBands = (bands: Operands, ...settings: Settings): AnyArray => apply(BANDED, bands, settings);

function bandedStandard(bands: Operands, [offsets, shape, dtype]: Settings, { verb }: Call): Banded {
  const result = zeroBands(verb, dtype, shape, offsetsIn(shape, offsets));
  const places = bandsByOffset(result);
  for (const [i, band] of bands.entries()) {
    const place = places.get(offsets[i]);
    if (typeof band === "number") place?.fill(band);
    else if (band.shape.length === 0) place?.fill(elementsIn(verb, band, dtype)[0]);
    else place?.set(elementsIn(verb, band, dtype));
  }
  return makeBanded(result);
}

/** The row-major positions of these bands, one after another. */
function positionsOf(shape: Shape, offsets: readonly number[]): Float64Array {
  const starts = bandStarts(shape, offsets);
  const positions = newStorage("banded", "float64", starts[offsets.length]);
  for (const [band, offset] of offsets.entries()) {
    for (let at = starts[band], k = 0; at < starts[band + 1]; at++, k++)
      positions[at] = bandPosition(shape, offset, k);
  }
  return positions;
}

const BANDED: Primitive<Operands, Settings> = {
  name: "banded",
  run: fromBands,
  infer: (_, [, shape, dtype]) => ({ shape, dtype }),
  host: bandedStandard,
  derivative: {
    forward(tangents, { params: [offsets, shape, dtype] }) {
      const varying = offsets.filter((_, i) => tangents[i] !== undefined);
      return fromBands(
        tangents.filter((t) => t !== undefined),
        varying,
        shape,
        floating(dtype),
      );
    },
    backward(dy, { operands, params: [offsets, shape] }, index, { reshape, sum, take }) {
      const band = take(reshape(dy, [sizeOf(shape)]), positionsOf(shape, [offsets[index]]), 0);
      return shapeOf(operands[index]).length === 0 ? sum(band) : band;
    },
    reads: () => false,
  },
  batch: "composite",
  composite(bands, [offsets, shape, dtype], { astype, broadcastTo, concat, reshape, scatterAdd }) {
    const vectors = bands.map((band, i) => broadcastTo(astype(band, dtype), [bandLength(shape, offsets[i])]));
    return reshape(scatterAdd(concat(vectors, 0), positionsOf(shape, offsets), 0, sizeOf(shape)), shape);
  },
  variadic: true,
};

type Made<B> = Placed<Extract<B, AnyArray> | number, Banded>;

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
  <const B extends readonly Band[]>(
    bands: B,
    offsets: ArrayLike<number>,
    shape: Shape,
    options?: DTypeOption,
  ): Made<B[number]> => {
    const verb = "banded";
    if (!Array.isArray(bands))
      fail("dtype", verb, "bands must be a list of vectors or numbers, such as [-1, 2, -1]");
    const checked = checkShape(verb, shape);
    if (checked.length !== 2) fail("shape", verb, `expected the shape of a matrix, got ${showList(checked)}`);
    const dtype = options?.dtype;
    const parts = Array.from(bands, (band) => bandFrom(verb, band, dtype));
    return assemble(verb, parts, checkOffsets(verb, offsets, parts.length), checked, dtype) as Made<
      B[number]
    >;
  },
);

/**
 * The square `banded` matrix with these bands below, on and above its diagonal. Any two of them may be numbers.
 * @example
 * toArray(tridiagonal(-1, [2, 2, 2], [5, 6])); // => [[2, 5, 0], [-1, 2, 6], [0, -1, 2]]
 */
export const tridiagonal = /* @__PURE__ */ strict(
  "tridiagonal(below, main, above, { dtype })",
  <L extends Band, D extends Band, U extends Band>(
    below: L,
    main: D,
    above: U,
    options?: DTypeOption,
  ): Made<L | D | U> => {
    const verb = "tridiagonal";
    const dtype = options?.dtype;
    const parts = [below, main, above].map((band) => bandFrom(verb, band, dtype));
    const [first, middle, last] = parts.map((band) => (band as AnyArray).shape?.[0]);
    const n = middle ?? (first ?? last) + 1;
    if (Number.isNaN(n))
      fail("shape", verb, "one band must be a vector; for three numbers use banded, which takes a shape");
    return assemble(verb, parts, [-1, 0, 1], checkShape(verb, [n, n]), dtype) as Made<L | D | U>;
  },
);
