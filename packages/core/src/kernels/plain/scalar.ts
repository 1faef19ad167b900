import type { BinaryVerb, UnaryVerb } from "../../protocol/verbs";

/** What a unary verb does to one number, in float64. */
export function scalarUnary(op: UnaryVerb, x: number): number {
  switch (op) {
    case "neg":
      return -x;
    case "relu":
      return Math.max(x, 0);
    case "abs":
      return Math.abs(x);
    case "sign":
      return Math.sign(x);
    case "exp":
      return Math.exp(x);
    case "log":
      return Math.log(x);
    case "sqrt":
      return Math.sqrt(x);
    case "tanh":
      return Math.tanh(x);
    case "sigmoid": {
      const small = Math.exp(-Math.abs(x));
      return (x < 0 ? small : 1) / (1 + small);
    }
  }
}

/**
 * What a binary verb does to two numbers, in float64. Comparisons give 0 or 1, `maximum` and `minimum`
 * propagate NaN, and `pow` follows NumPy, where 1 to any power is 1.
 */
export function scalarBinary(op: BinaryVerb, a: number, b: number): number {
  switch (op) {
    case "add":
      return a + b;
    case "sub":
      return a - b;
    case "mul":
      return a * b;
    case "div":
      return a / b;
    case "maximum":
      return Math.max(a, b);
    case "minimum":
      return Math.min(a, b);
    case "tanhPullback":
      return a * ((1 - b) * (1 + b));
    case "sigmoidPullback":
      return a * (b * (1 - b));
    case "reluPullback":
      return b > 0 ? a : 0;
    case "pow":
      return a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b;
    case "equal":
      return +(a === b);
    case "notEqual":
      return +(a !== b);
    case "less":
      return +(a < b);
    case "lessEqual":
      return +(a <= b);
    case "greater":
      return +(a > b);
    case "greaterEqual":
      return +(a >= b);
  }
}
