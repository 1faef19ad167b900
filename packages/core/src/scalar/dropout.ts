// Whether dropout keeps an element is a hash of two random keys of its row and two of its column. So it is a scalar
// function of broadcast operands, and no mask is stored. Every step is exact, so all dtypes and devices agree.
import { composeScalar } from "./derivative";
import type { Expr, ScalarOp } from "./expression";
import { add, floor, less, mul, select, sub } from "./instructions";

/** A key is a multiple of one over this, below 1. Float32 then holds the sums and products here exactly. */
export const KEY_COUNT = 4194304;

function fraction(x: Expr): Expr {
  return sub(x, floor(x));
}

/** A round of a Feistel network: `x`, moved around the unit circle by the product of the two halves of `y`. */
function stirred(x: Expr, y: Expr): Expr {
  const scaled = mul(y, Math.sqrt(KEY_COUNT));
  return fraction(add(x, fraction(mul(floor(scaled), fraction(scaled)))));
}

/** `x · scale` or 0. The operands after those are the rate and the four keys. */
export const dropout: ScalarOp = /* @__PURE__ */ composeScalar(
  "dropout",
  7,
  (x, scale, rate, row1, row2, column1, column2) => {
    const second = add(row2, column2);
    const uniform = stirred(second, stirred(add(row1, column1), second));
    return select(less(uniform, rate), 0, mul(x, scale));
  },
  { absorbs: [0] },
);
