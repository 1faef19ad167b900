import { type Expr, exprOf, type Term } from "./expression";
import { add, byPrecision, mul } from "./instructions";

function horner(x: Expr, coefficients: readonly number[]): Term {
  return coefficients
    .slice(0, -1)
    .reduceRight<Term>((sum, c) => add(mul(sum, x), c), coefficients.at(-1) as number);
}

/** Odd and even terms are separate chains, which halves the latency. */
function evaluate(x: Expr, coefficients: readonly number[]): Term {
  if (coefficients.length < 4) return horner(x, coefficients);
  const square = mul(x, x);
  const [even, odd] = [0, 1].map((parity) =>
    horner(
      square,
      coefficients.filter((_, i) => i % 2 === parity),
    ),
  );
  return add(mul(odd, x), even);
}

/** The polynomial with these coefficients, from the constant one up. Float32 may have a shorter list of its own. */
export function polynomial(x: Expr, double: readonly number[], single?: readonly number[]): Expr {
  return single ? byPrecision(evaluate(x, single), evaluate(x, double)) : exprOf(evaluate(x, double));
}

/** The same polynomial at a plain number, for a function's `value`. */
export function polynomialAt(x: number, coefficients: readonly number[]): number {
  let sum = 0;
  for (let i = coefficients.length - 1; i >= 0; i--) sum = sum * x + coefficients[i];
  return sum;
}
