// Scaling by powers of two is exact, so it keeps intermediates in range and costs no accuracy.

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Below every exponent, and every difference of two. */
export const NO_EXPONENT = -1e6;

/** `floor(log2 |x|)`, from −1023 up; `NO_EXPONENT` for what no scaling changes: 0, NaN and the infinities. */
export function exponentOf(x: number): number {
  bits.setFloat64(0, x, true);
  const exponent = ((bits.getUint32(4, true) >>> 20) & 0x7ff) - 1023;
  return x === 0 || exponent === 1024 ? NO_EXPONENT : exponent;
}

/** The largest of some exponents, as a scale to divide by: 0 if none of their numbers had one. */
export const scaleFor = (largest: number): number => (largest < NO_EXPONENT / 2 ? 0 : largest);

let powers: Float64Array | undefined;

function powersOfTwo(): Float64Array {
  const table = new Float64Array(2001);
  for (let i = 0, power = 2 ** -1000; i < table.length; i++, power *= 2) table[i] = power;
  return table;
}

/** `x·2^exponent`, for any whole exponent. */
export function timesPowerOfTwo(x: number, exponent: number): number {
  powers ??= powersOfTwo();
  if (exponent >= -1000 && exponent <= 1000) return x * powers[(exponent + 1000) | 0];
  const third = Math.max(-998, Math.min(Math.trunc(exponent / 3), 998));
  return x * powers[third + 1000] * powers[third + 1000] * powers[third + (exponent % 3) + 1000];
}

/** `mantissa·2^exponent`: a number that neither overflows nor underflows. */
export interface Wide {
  readonly mantissa: number;
  readonly exponent: number;
}

/** The product of `count` values, `step` apart, and `start`. */
export function wideProduct(values: ArrayLike<number>, count: number, step: number, start: Wide): Wide {
  let { mantissa, exponent } = start;
  for (let i = 0; i < count; i++) {
    const value = values[i * step];
    const next = mantissa * value;
    if (Math.abs(next) > 1e-100 && Math.abs(next) < 1e100) mantissa = next;
    else {
      const own = scaleFor(exponentOf(mantissa));
      const other = scaleFor(exponentOf(value));
      mantissa = timesPowerOfTwo(mantissa, -own) * timesPowerOfTwo(value, -other);
      exponent += own + other;
    }
  }
  return { mantissa, exponent };
}

export const ONE: Wide = { mantissa: 1, exponent: 0 };

export const narrow = ({ mantissa, exponent }: Wide): number => timesPowerOfTwo(mantissa, exponent);

/** The natural logarithm of the magnitude. */
export const logMagnitude = ({ mantissa, exponent }: Wide): number =>
  Math.log(Math.abs(mantissa)) + exponent * Math.LN2;
