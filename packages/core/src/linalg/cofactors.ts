// The gradient of `det`. It is det(A)·A⁻ᵀ where there is an inverse, and a polynomial in the elements everywhere.
import {
  type AnyArray,
  type Dense,
  type FloatDType,
  floating,
  type HostArray,
  makeDense,
  makeDiagonal,
  makeSparse,
  newStorage,
  type Sparse,
  sizeOf,
  sparseFromEntries,
} from "../protocol";
import { elementsIn } from "../standard/elements";
import { writeCofactors } from "./dense/cofactors";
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

/** The cofactors of a square host matrix, or of each in a stack. Those of a diagonal matrix cost O(n). */
export function cofactors(array: AnyArray): HostArray {
  const { shape } = array;
  const rank = shape.length;
  const n = shape[rank - 1];
  const dtype = floating(array.dtype);
  const x = formOf(verb, array);
  if (x.form === "diagonal") return makeDiagonal(productsOfOthers(x.values, 1, dtype));
  if (x.form === "permuted") {
    const positions = new Float64Array(x.columns).map((column, row) => row * n + column);
    return makeSparse(dtype, shape, positions, productsOfOthers(x.values, signOf(x.columns), dtype).data);
  }
  if (x.form === "deficient" && lacksTwo(x.entries)) return sparseFromEntries(dtype, shape, [], []);
  const data = x.form === "deficient" ? fullElements(verb, x.entries) : x.data;
  const result = newStorage(verb, dtype, data.length);
  forEachItem(verb, sizeOf(shape, 0, shape.length - 2), n * n * n, 1, [data, result], (scratch, [a, out]) =>
    writeCofactors(scratch, out, a, [], n),
  );
  return makeDense(dtype, shape, result);
}
