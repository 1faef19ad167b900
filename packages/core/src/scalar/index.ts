export { elementwise } from "../verbs/elementwise";
export { type CompositeOptions, composeScalar, type Link, linksOf, signsOf } from "./derivative";
export * from "./exponential";
export {
  defineScalar,
  type Expr,
  exprOf,
  input,
  inputs,
  nodesOf,
  type ScalarDefinition,
  type ScalarOp,
  type Term,
} from "./expression";
export * from "./gaussian";
export * from "./hyperbolic";
export * from "./instructions";
export * from "./integer";
export * from "./logistic";
export { type Instruction, lower } from "./lower";
export * from "./piecewise";
export { polynomial } from "./polynomial";
export * from "./power";
export * from "./trigonometric";
