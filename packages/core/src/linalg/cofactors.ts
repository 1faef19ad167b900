// The gradient of `det`. It is det(A)·A⁻ᵀ where there is an inverse, and a polynomial in the elements everywhere.
import { apply } from "../dispatch/dispatch";
import {
  type AnyArray,
  type Call,
  type Dense,
  type FloatDType,
  floating,
  type HostArray,
  makeDense,
  makeDiagonal,
  makeSparse,
  newStorage,
  type Primitive,
  promote,
  type Sparse,
  sizeOf,
  sparseFromEntries,
} from "../protocol";
import { elementsIn, resultFor } from "../standard/elements";
import { writeCofactors } from "./dense/cofactors";
import { cofactorsDerivative } from "./derivatives/functions";
import { batchAlike } from "./derivatives/helpers";
import { formOf, fullElements, signOf } from "./forms";
import { forEachItem } from "./items";
import { exponentOf, scaleFor, timesPowerOfTwo, wideProduct } from "./scaling";

const verb = "det";

/** For each element of a vector, `sign` times the product of all the others. */
function productsOfOthers(v: HostArray, sign: number, dtype: FloatDType): Dense {
  const values = new Float64Array(elementsIn(verb, v, v.dtype));
  const products = newStorage(verb, dtype, values.length);
  const zero = values.indexOf(0);
  if (zero >= 0) values[zero] = 1;
  const { mantissa, exponent } = wideProduct(values, values.length, 1, { mantissa: sign, exponent: 0 });
  if (zero >= 0) products[zero] = timesPowerOfTwo(mantissa, exponent);
  else {
    for (let i = 0; i < values.length; i++) {
      const scale = scaleFor(exponentOf(values[i]));
      products[i] = timesPowerOfTwo(mantissa / timesPowerOfTwo(values[i], -scale), exponent - scale);
    }
  }
  return makeDense(dtype, v.shape, products);
}

/** Whether two rows or two columns are empty, so that every minor has one. */
function lacksTwo({ shape: [n], positions }: Sparse): boolean {
  const distinct = (lines: Float64Array) => new Set(lines).size;
  return (
    positions.length < n - 1 ||
    Math.min(distinct(positions.map((p) => Math.floor(p / n))), distinct(positions.map((p) => p % n))) < n - 1
  );
}

/** The cofactors of a matrix whose structure makes them cheap. Those of a diagonal matrix cost O(n). */
function structuredCofactors(array: AnyArray, dtype: FloatDType): HostArray | undefined {
  const { shape } = array;
  const x = formOf(verb, array);
  if (x.form === "diagonal") return makeDiagonal(productsOfOthers(x.values, 1, dtype));
  if (x.form === "permuted") {
    const positions = new Float64Array(x.columns).map((column, row) => row * shape[0] + column);
    return makeSparse(dtype, shape, positions, productsOfOthers(x.values, signOf(x.columns), dtype).data);
  }
  return x.form === "deficient" && lacksTwo(x.entries) ? sparseFromEntries(dtype, shape, [], []) : undefined;
}

function cofactorsStandard(matrices: AnyArray[], _: [], call: Call): HostArray {
  const { shape } = call;
  const structured = matrices.length === 1 && structuredCofactors(matrices[0], floating(call.dtype));
  if (structured) return structured;
  const n = shape[shape.length - 1];
  const inputs = matrices.map((x) => fullElements(verb, x));
  const result = resultFor(call);
  const count = sizeOf(shape, 0, shape.length - 2);
  forEachItem(verb, count, n * n * n, inputs.length, [...inputs, result.data], (scratch, [a, ...rest]) =>
    writeCofactors(scratch, rest[rest.length - 1], a, rest.slice(0, -1), n),
  );
  return result;
}

/** The cofactors of the first matrix or stack, differentiated once along each of the others. */
export const cofactors = (matrices: AnyArray[]): AnyArray => apply(COFACTORS, matrices, []);

const COFACTORS: Primitive<AnyArray[], []> = {
  name: "cofactors",
  run: cofactors,
  infer: (matrices) => ({
    shape: matrices[0].shape,
    dtype: floating(matrices.map((x) => x.dtype).reduce(promote)),
  }),
  host: cofactorsStandard,
  derivative: cofactorsDerivative,
  batch: batchAlike,
  variadic: true,
};
