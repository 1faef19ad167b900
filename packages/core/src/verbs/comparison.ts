import * as instructions from "../scalar/instructions";
import { type ComparisonFunction, elementwise } from "./elementwise";

/** `a === b` at each position, as `bool`. To compare whole arrays, use `equals`. */
export const equal: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.equal);

/** `a !== b` at each position, as `bool`. */
export const notEqual: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.notEqual);

/**
 * `a < b` at each position, as `bool`.
 * @example
 * toArray(less(dense([1, 5]), 3)); // => [1, 0]
 */
export const less: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.less);

/** `a <= b` at each position, as `bool`. */
export const lessEqual: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.lessEqual);

/** `a > b` at each position, as `bool`. */
export const greater: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.greater);

/** `a >= b` at each position, as `bool`. */
export const greaterEqual: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.greaterEqual);
