import { mayShareMemory } from "../dispatch/destination";
import { operandWithOrigin } from "../dispatch/operand";
import {
  checkReadable,
  type Dense,
  fail,
  isKind,
  makeDense,
  type Operand,
  printCells,
  type Shape,
  type Storage,
  showList,
  sizeOf,
  storedAt,
  strict,
} from "../protocol";
import { elementsIn } from "../standard/elements";

/**
 * Every element in one typed array, row-major. A dense array comes back as it is, and any other is copied.
 * @example
 * toDense(diagonal([1, 2])).data; // => [1, 0, 0, 2]
 */
export const toDense = /* @__PURE__ */ strict("toDense(x)", (x: Operand): Dense => {
  const array = operandWithOrigin("toDense", x);
  if (isKind(array, "dense")) return array;
  checkReadable("toDense", array);
  if (array.family && "toDense" in array) return (array as { toDense(): Dense }).toDense();
  const data = elementsIn("toDense", array, array.dtype);
  return makeDense(array.dtype, array.shape, mayShareMemory(array, data) ? data.slice() : data);
});

/** Nested lists of numbers, as deep as the array has axes. */
export type NestedArray = number | NestedArray[];

/** JavaScript lists live on the engine's heap, and running out of that cannot be caught. */
const MAX_LISTED = 2 ** 26;
/** What one list costs, in elements. */
const LIST_COST = 8;

/**
 * Nested lists of numbers, or a number for a 0-d array. More than 2^26 elements is a `limit` error. An array's
 * type does not tell its rank, so to index the result, name it: `toArray<number[][]>(x)`.
 * @example
 * toArray(dense(Float32Array.of(1, 2, 3, 4), [2, 2])); // => [[1, 2], [3, 4]]
 */
export const toArray = /* @__PURE__ */ strict(
  "toArray(x)",
  <Lists extends NestedArray = NestedArray>(x: Operand): Lists => {
    const array = operandWithOrigin("toArray", x);
    const { shape } = array;
    checkReadable("toArray", array);
    if (shape.reduceRight((cost, length) => length * cost + LIST_COST, 1) > MAX_LISTED + LIST_COST) {
      fail("limit", "toArray", `${showList(shape)} is too large for nested lists; use toDense or slice`);
    }
    const data = elementsIn("toArray", array, array.dtype);
    return (shape.length === 0 ? data[0] : listOf(data, 0, shape, 0)) as Lists;
  },
);

function listOf(data: Storage, start: number, shape: Shape, axis: number): NestedArray[] {
  if (axis === shape.length - 1) return numbersOf(data, start, shape[axis]);
  const stride = sizeOf(shape, axis + 1);
  const lists = new Array<NestedArray>(shape[axis]);
  for (let i = 0; i < lists.length; i++) lists[i] = listOf(data, start + i * stride, shape, axis + 1);
  return lists;
}

/** Apart from `listOf`, so that the engine learns to keep these lists as unboxed numbers. */
function numbersOf(data: Storage, start: number, length: number): number[] {
  const numbers = new Array<number>(length);
  for (let i = 0; i < length; i++) numbers[i] = data[start + i];
  return numbers;
}

/**
 * The text that Node's inspector shows: kind, dtype and shape over the elements, with `⋅` for a structural zero.
 * Long axes show their ends only. A traced or GPU array shows no elements.
 * @example
 * format(diagonal([1, 2])); // => "diagonal float64 [2, 2]\n 1  ⋅\n ⋅  2"
 */
export const format = /* @__PURE__ */ strict("format(x)", (x: Operand): string => {
  const array = operandWithOrigin("format", x);
  if (array.tracer || array.device) return `${array.kind} ${array.dtype} ${showList(array.shape)}`;
  return printCells(array, (position) => storedAt(array, position));
});
