/** The batch kernels. This file is also compiled as AssemblyScript, so both sides agree on the numbers. */
export enum Kernel {
  /** m×k times k×n. */
  Product,
  /** The same, with one right operand for all the items. */
  SharedProduct,
  // These two take m×k matrices.
  Transpose,
  Trace,
  /** Of vectors of 3. */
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
  // These take items of m elements too, but one number for an item on the left if k is 1, or on the right if n is.
  Add,
  Sub,
  Mul,
  Div,
}
