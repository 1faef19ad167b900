import { dtypeOfStorage, type Storage } from "../protocol/dtype";
import { fail, showList } from "../protocol/errors";
import type { AnyArray, Dense, DenseData, Transposed } from "../protocol/kinds";
import { strict } from "../protocol/options";
import { type Shape, sameShape, sizeOf } from "../protocol/shape";
import { makeDense } from "../protocol/standard";
import { checkWrite } from "../protocol/tracer";
import { typedArrayName } from "./elements";
import { columnMajorStride, expectSource, fromStrided, toColumnMajorList } from "./layout";

/** vec2, vec3, vec4 or quat, quat2, mat2, mat2d, mat3 and mat4. */
const SHAPES: Shape[] = [[2], [3], [4], [8], [2, 2], [2, 3], [3, 3], [4, 4]];

/**
 * A gl-matrix value as the vector or matrix that it stands for. gl-matrix stores columns first, so a matrix is a
 * `transposed` view of the same memory, and `mat2d` is 2×3. Four values need a `shape`: `[4]` or `[2, 2]`.
 * @example
 * import { fromGlMatrix } from "@structured-arrays/core/interop";
 * import { mat4 } from "gl-matrix";
 * const move = fromGlMatrix(mat4.fromTranslation(mat4.create(), [5, 6, 7]));
 * toArray(matmul(move, dense([0, 0, 0, 1]))); // => [5, 6, 7, 1]
 */
export const fromGlMatrix = /* @__PURE__ */ strict(
  "fromGlMatrix(value, shape)",
  (value: ArrayLike<number> | Iterable<number>, shape?: Shape): Dense | Transposed => {
    expectSource(
      "fromGlMatrix",
      Array.isArray(value) || typedArrayName(value),
      "a typed array or a list of numbers",
    );
    const data = value as ArrayLike<number>;
    const fitting = SHAPES.filter(
      (known) => sizeOf(known) === data.length && (!shape || sameShape(known, shape)),
    );
    if (fitting.length === 0) {
      fail(
        "shape",
        "fromGlMatrix",
        `gl-matrix has no type with ${data.length} values${shape ? ` and the shape ${showList(shape)}` : ""}`,
      );
    }
    if (fitting.length > 1)
      fail("shape", "fromGlMatrix", "4 values are a vec4 or a mat2; pass the shape, [4] or [2, 2]");
    return fromStrided("fromGlMatrix", {
      data,
      shape: fitting[0],
      stride: columnMajorStride(fitting[0]),
      offset: 0,
    });
  },
);

function uncheckedToGlMatrix(x: AnyArray | DenseData): Float32Array;
function uncheckedToGlMatrix<T extends { readonly length: number; [position: number]: number }>(
  x: AnyArray | DenseData,
  out: T,
): T;
function uncheckedToGlMatrix(
  x: AnyArray | DenseData,
  out?: { readonly length: number; [position: number]: number },
): unknown {
  const values = toColumnMajorList("toGlMatrix", x, SHAPES);
  if (!out) return new Float32Array(values);
  if (out.length !== values.length)
    fail(
      "shape",
      "toGlMatrix",
      `out has ${out.length} values, and ${showList(x.shape)} needs ${values.length}`,
    );
  const dtype = dtypeOfStorage(out);
  if (dtype) checkWrite("toGlMatrix", makeDense(dtype, [out.length], out as Storage));
  for (let i = 0; i < values.length; i++) out[i] = values[i];
  return out;
}

/**
 * A vector or matrix in gl-matrix's layout, in `out` or a new `Float32Array`. It is always a copy, since gl-matrix
 * writes to its values in place.
 * @example
 * import { toGlMatrix } from "@structured-arrays/core/interop";
 * toGlMatrix(dense([[1, 2], [3, 4]])); // => [1, 3, 2, 4]
 */
export const toGlMatrix = /* @__PURE__ */ strict("toGlMatrix(x, out)", uncheckedToGlMatrix);
