/** The batch kernels. This file is also compiled as AssemblyScript, so both sides agree on the numbers. */
export enum Kernel {
  /** m×k times k×n. */
  Product,
  /** The same, with one right operand for all the items. */
  SharedProduct,
  /** Of an m×k matrix. */
  Transpose,
  Cross,
  /** Planned as a product. */
  Outer,
  // These take m×m matrices, and `Solve` also n columns.
  Cholesky,
  Det,
  Inverse,
  Solve,
  // These take items of m elements.
  Dot,
  Norm,
  Normalize,
  Add,
  Sub,
  Mul,
  Div,
}
