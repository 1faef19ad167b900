import {
  type AnyArray,
  type BandedFields,
  bandedToSparse,
  type Call,
  castStorage,
  type Dense,
  type DType,
  elementsOf,
  type Family,
  FamilyArray,
  fail,
  type HostArray,
  isFloat,
  isKind,
  makeDense,
  type Operand,
  type Shape,
  type Storage,
} from "../../protocol";
import {
  type Bands,
  bandElement,
  bandStarts,
  bandsByOffset,
  bandsOf,
  isBanded,
  offsetsIn,
  sampleBands,
  transposedBands,
} from "./bands";
import { mapBands } from "./elementwise";
import { addTimesVector, bandProduct } from "./products";

/** A matrix that stores some whole diagonals. */
export interface Banded extends BandedFields, HostArray {
  readonly kind: "banded";
  readonly device?: undefined;
  readonly tracer?: undefined;
}

class BandedArray extends FamilyArray implements Banded {
  override readonly kind = "banded";

  constructor(
    override readonly dtype: DType,
    override readonly shape: Shape,
    readonly offsets: Int32Array,
    readonly values: Storage,
  ) {
    super();
  }
  get family(): Family {
    return bandedFamily;
  }
  stored(position: number): number | undefined {
    return bandElement(this, position);
  }
  toDense(): Dense {
    return elementsOf("toDense", this);
  }
}

export const makeBanded = ({ dtype, shape, offsets, values }: Bands): Banded =>
  new BandedArray(dtype, shape, offsets, values);

function elementwise(operands: readonly Operand[], call: Call): Banded | undefined {
  const bands = mapBands(operands, call);
  return bands && makeBanded(bands);
}

/** Other products go by the stored entries, whose kernels use each for a whole row of a dense factor. */
function matmul(
  a: AnyArray,
  b: AnyArray,
  { verb, dtype, shape, out, allocate }: Call<"matmul">,
): HostArray | undefined {
  if (!isFloat(dtype)) return undefined;
  const [left, right] = [bandsOf(verb, a), bandsOf(verb, b)];
  if (left && right) return makeBanded(bandProduct(verb, left, right, dtype, shape));
  const vector = left ? b : a;
  if (!isKind(vector, "dense") || vector.shape.length > 1) return undefined;
  const result =
    (out?.dtype === dtype ? (out as Dense) : undefined) ??
    makeDense(dtype, shape, allocate(verb, dtype, shape[0]));
  addTimesVector(result.data.fill(0), (left ?? right) as Bands, vector.data, !left);
  return result;
}

function rebuild(x: AnyArray): Banded | undefined {
  if (!isBanded(x)) return undefined;
  const { shape, offsets, values } = x;
  const isSound =
    shape.length === 2 &&
    String(offsetsIn(shape, offsets)) === String(offsets) &&
    bandStarts(shape, offsets)[offsets.length] === values.length;
  return isSound ? makeBanded(x) : fail("format", "banded", "the offsets and values do not fit the shape");
}

const bandedOf = (x: AnyArray) => x as BandedFields;

export const bandedFamily: Family = {
  version: 1,
  standard: bandedToSparse,
  rules: {
    elementwise,
    matmul,
    astype: (x, dtype, { verb }) =>
      makeBanded({ ...bandedOf(x), dtype, values: castStorage(verb, bandedOf(x).values, dtype) }),
    transpose: (x, axes, { verb }) => (axes[0] === 0 ? x : makeBanded(transposedBands(verb, bandedOf(x)))),
    diag(x, { verb, dtype, shape }) {
      const main = bandsByOffset(bandedOf(x)).get(0);
      return main && makeDense(dtype, shape, castStorage(verb, main, dtype));
    },
  },
  project({ offsets }: BandedFields, dtype) {
    const fits = (x: AnyArray) =>
      isBanded(x) && x.family && x.dtype === dtype && String(x.offsets) === String(offsets);
    return (tangent) =>
      fits(tangent) ? tangent : makeBanded(sampleBands("projectTo", tangent, offsets, dtype));
  },
  fields: { banded: { offsets: "indices", values: "values" } },
  rebuild,
};
