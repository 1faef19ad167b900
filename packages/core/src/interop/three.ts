import { castStorage, checkStorable, type Storage } from "../protocol/dtype";
import { fail, showList } from "../protocol/errors";
import type { AnyArray, Dense, DenseData } from "../protocol/kinds";
import { strict } from "../protocol/options";
import { checkShape, type Shape } from "../protocol/shape";
import { makeDense } from "../protocol/standard";
import { typedArrayName } from "./elements";
import { columnMajorStride, expectSource, exportedElements, fromStrided, toColumnMajorList } from "./layout";
import { widenFloat16 } from "./narrow-floats";

/** A three.js `Matrix2` to `Matrix4`, `Vector2` to `Vector4`, `Quaternion` or `Color`. */
export interface ThreeMath {
  /** Of a matrix, column by column. The others are iterable. */
  readonly elements?: ArrayLike<number>;
  fromArray(values: number[]): unknown;
}

/** A three.js `BufferAttribute` or `InterleavedBufferAttribute`. */
export interface ThreeAttribute {
  readonly array: ArrayLike<number>;
  readonly count: number;
  readonly itemSize: number;
  readonly normalized: boolean;
  getComponent(item: number, component: number): number;
}

/**
 * A three.js matrix, vector, quaternion (`x, y, z, w`) or colour as a `float64` copy, or a buffer attribute as a
 * `[count, itemSize]` matrix. That shares the attribute's memory unless it is interleaved, normalised or of a type
 * that is not one of our dtypes.
 * @example
 * import { fromThree } from "@structured-arrays/core/interop";
 * import { Matrix4, Vector4 } from "three";
 * const move = fromThree(new Matrix4().makeTranslation(5, 6, 7));
 * toArray(matmul(move, fromThree(new Vector4(0, 0, 0, 1)))); // => [5, 6, 7, 1]
 */
export const fromThree = /* @__PURE__ */ strict(
  "fromThree(object)",
  (object: ThreeMath | ThreeAttribute): Dense => {
    if (isAttribute(object)) return fromAttribute(object);
    const shape = shapeOfMath("fromThree", object, "a buffer attribute");
    const data = Array.from(object.elements ?? (object as unknown as Iterable<number>));
    // A list is always gathered, so the result is dense.
    return fromStrided("fromThree", { data, shape, stride: columnMajorStride(shape), offset: 0 }) as Dense;
  },
);

function uncheckedToThree<T extends ThreeMath>(x: AnyArray | DenseData, target: T): T;
function uncheckedToThree<T>(
  x: AnyArray | DenseData,
  Attribute: new (array: Storage, itemSize: number) => T,
): T;
function uncheckedToThree(
  x: AnyArray | DenseData,
  target: ThreeMath | (new (array: Storage, itemSize: number) => unknown),
): unknown {
  if (typeof target !== "function") {
    const values = toColumnMajorList("toThree", x, [
      shapeOfMath("toThree", target, "the class BufferAttribute"),
    ]);
    target.fromArray(values);
    return target;
  }
  expectSource(
    "toThree",
    target.prototype?.getComponent,
    "the class BufferAttribute, or an object such as new Matrix4()",
  );
  const { dtype, shape, data } = exportedElements("toThree", x);
  if (shape.length !== 2 || shape[1] === 0)
    fail("shape", "toThree", `the shape is ${showList(shape)}; use [count, itemSize]`);
  return new target(dtype === "float64" ? castStorage("toThree", data, "float32") : data, shape[1]);
}

/**
 * Copies `x` into a three.js matrix, vector, quaternion or colour, and returns that. Given the class
 * `BufferAttribute`, it makes an attribute of a `[count, itemSize]` matrix, over the memory of a dense array unless
 * that is `float64`, which is rounded to `float32`.
 * @example
 * import { toThree } from "@structured-arrays/core/interop";
 * import { BufferAttribute, Matrix3 } from "three";
 * toThree(diagonal([1, 2, 3]), new Matrix3()).determinant(); // => 6
 * toThree(randn([100, 3], { seed: 1 }), BufferAttribute).count; // => 100
 */
export const toThree = /* @__PURE__ */ strict("toThree(x, target)", uncheckedToThree);

function isAttribute(object: ThreeMath | ThreeAttribute): object is ThreeAttribute {
  return typedArrayName((object as ThreeAttribute | undefined)?.array) !== undefined;
}

const MATH_SHAPES: Record<string, Shape> = {
  isMatrix2: [2, 2],
  isMatrix3: [3, 3],
  isMatrix4: [4, 4],
  isVector2: [2],
  isVector3: [3],
  isVector4: [4],
  isQuaternion: [4],
  isColor: [3],
};

function shapeOfMath(verb: string, object: ThreeMath, alternative: string): Shape {
  const mark = Object.keys(MATH_SHAPES).find((name) => name in Object(object));
  expectSource(verb, mark, `a three.js matrix, vector, quaternion or colour, or ${alternative}`);
  return MATH_SHAPES[mark as string];
}

function fromAttribute(attribute: ThreeAttribute): Dense {
  const { array, count, itemSize } = attribute;
  const shape = checkShape("fromThree", [count, itemSize]);
  if (attribute.normalized) {
    const data = new Float32Array(checkStorable("fromThree", count * itemSize));
    for (let i = 0; i < data.length; i++)
      data[i] = attribute.getComponent(Math.floor(i / itemSize), i % itemSize);
    return makeDense("float32", shape, data);
  }
  // Some releases keep half-precision values as their bits.
  const isBits = "isFloat16BufferAttribute" in attribute && typedArrayName(array) === "Uint16Array";
  const data = isBits ? widenFloat16(array as Uint16Array) : array;
  const { data: interleaved, offset = 0 } = attribute as { data?: { stride: number }; offset?: number };
  // The components of an item are adjacent, so the result is dense.
  return fromStrided("fromThree", {
    data,
    shape,
    stride: [interleaved?.stride ?? itemSize, 1],
    offset,
  }) as Dense;
}
