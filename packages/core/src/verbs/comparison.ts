import * as instructions from "../scalar/instructions";
import { type ComparisonFunction, elementwise } from "./elementwise";

/**
 * `a === b` at each position, as `bool`. To compare whole arrays, use `equals`.
 * @example
 * toArray(equal(dense([1, 2]), 2)); // => [0, 1]
 */
export const equal: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.equal);

/**
 * `a !== b` at each position, as `bool`.
 * @example
 * toArray(notEqual(dense([1, 2]), 2)); // => [1, 0]
 */
export const notEqual: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.notEqual);

/**
 * `a < b` at each position, as `bool`.
 * @example
 * toArray(less(dense([1, 5]), 3)); // => [1, 0]
 */
export const less: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.less);

/**
 * `a <= b` at each position, as `bool`.
 * @example
 * toArray(lessEqual(dense([1, 2, 3]), 2)); // => [1, 1, 0]
 */
export const lessEqual: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.lessEqual);

/**
 * `a > b` at each position, as `bool`.
 * @example
 * toArray(greater(dense([1, 2, 3]), 2)); // => [0, 0, 1]
 */
export const greater: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.greater);

/**
 * `a >= b` at each position, as `bool`.
 * @example
 * toArray(greaterEqual(dense([1, 2, 3]), 2)); // => [0, 1, 1]
 */
export const greaterEqual: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.greaterEqual);
