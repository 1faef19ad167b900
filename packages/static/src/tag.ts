// A tag is a float vector's or matrix's shape and dtype in one small integer. One comparison of tags makes
// all the checks on an operand, and picks its kernel. In hexadecimal it reads rows, columns, dtype:
// 0x03_04_64 is a float64 3×4 matrix and 0x03_00_32 a float32 vector of 3. Any other static array has tag 0.
//
// At 3×3 a call costs half as much as the arithmetic, so `matmul`, `inv` and `solve` are shaped for V8 to inline,
// which it does up to 460 bytes of bytecode for a function and about 760 with all that it has inlined itself.
// A caller's own bytes count too, so each needs a margin, or else it is inlined in some runs and not in others.
// They call the commonest kernels by name, and the rest through a call that a mixed program does not inline.
import type { DType, Shape } from "@structured-arrays/core/protocol";

export function tagOf(dtype: DType, shape: Shape): number {
  const rows = shape[0];
  const columns = shape.length === 2 ? shape[1] : 0;
  const fits = (shape.length === 1 || columns > 0) && rows > 0 && rows < 256 && columns < 256;
  const bits = dtype === "float64" ? 0x64 : dtype === "float32" ? 0x32 : 0;
  return fits && bits ? (rows << 16) | (columns << 8) | bits : 0;
}

export function rowsOf(tag: number): number {
  return tag >> 16;
}

/** 0 for a vector. */
export function columnsOf(tag: number): number {
  return (tag >> 8) & 0xff;
}

export function isFloat32(tag: number): boolean {
  return (tag & 0xff) === 0x32;
}

export function isSquare(tag: number): boolean {
  return tag > 0 && rowsOf(tag) === columnsOf(tag);
}

/** The tag of the square matrix that multiplies this vector or matrix from the left. */
export function squareTag(tag: number): number {
  return (tag & 0xff00ff) | ((tag >> 16) << 8);
}

/** The tag of a matrix of these sizes, or with 0 columns of a vector, in the dtype of `tag`. */
export function resizedTag(tag: number, rows: number, columns: number): number {
  return (rows << 16) | (columns << 8) | (tag & 0xff);
}

/** The tag of a matrix times a matrix or vector of its dtype, or 0 if they are anything else. */
export function productTag(left: number, right: number): number {
  const fits = (left & 0xffff) === (((right >> 8) & 0xff00) | (right & 0xff));
  return fits ? (left & 0xff0000) | (right & 0xffff) : 0;
}

/** The tag of a matrix's transpose. */
export function transposedTag(tag: number): number {
  return resizedTag(tag, columnsOf(tag), rowsOf(tag));
}
