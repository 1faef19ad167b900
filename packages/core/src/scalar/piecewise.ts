import { unchanged } from "../protocol/dtype";
import { defineScalar, type ScalarOp } from "./expression";
import { greater, less, lessEqual, select } from "./instructions";

/** −1, 0 or 1, and NaN for NaN. */
export const sign: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "sign",
  dtype: unchanged,
  value: (x) => Math.sign(x),
  expr: (x) => select(greater(x, 0), 1, select(less(x, 0), -1, x)),
  slopes: "flat",
});

/** `maximum(x, 0)`, whose slope at 0 counts as 0. */
export const relu: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "relu",
  dtype: unchanged,
  value: (x) => Math.max(x, 0),
  expr: (x) => select(lessEqual(x, 0), 0, x),
  slopes: (y) => [greater(y, 0)],
});
