// Functions in WGSL that the host computes in float64.

/** Declares `name` on vectors, from `nameOne` on their elements. */
function eachLane(name: string, ...operands: string[]): string {
  const lanes = [..."xyzw"].map((lane) => `${name}One(${operands.map((x) => `${x}.${lane}`).join(", ")})`);
  return `fn ${name}(${operands.map((x) => `${x}: vec4f`).join(", ")}) -> vec4f { return vec4f(${lanes.join(", ")}); }`;
}

// The built-in is undefined for a base of 0 or less, inexact for whole exponents, and loses digits with large ones.
export const POWER = `
fn positivePower(x: f32, y: f32) -> f32 {
  if (x == 1) { return 1; }
  let finite = isFinite(vec4f(x, y, 0, 0));
  if (x == 0 || !finite.x || !finite.y || abs(y) > 1e30) { return select(0, fromBits(INFINITY).x, (x > 1) == (y > 0)); }
  // With x = 2^e·m and m near 1, the leading bits of y times e are exact.
  let e = (bitcast<i32>(x) - 0x3f3504f3) >> 23;
  let m = bitcast<f32>(bitcast<i32>(x) - (e << 23));
  let s = (m - 1) / (m + 1);
  let z = s * s;
  let logOfM = 2.885390081777927 * s * (1 + z * (1.0 / 3 + z * (1.0 / 5 + z * (1.0 / 7 + z / 9))));
  let leading = bitcast<f32>(bitcast<u32>(y) & 0xffffff00u);
  let exact = leading * f32(e);
  let rest = (y - leading) * f32(e) + y * logOfM;
  let n = round(exact + rest);
  if (abs(n) > 200) { return select(0, fromBits(INFINITY).x, n > 0); }
  return ldexp(ldexp(exp2(exact - n + rest), i32(n) / 2), i32(n) - i32(n) / 2);
}
fn powerOne(x: f32, y: f32) -> f32 {
  let nan = isNan(vec4f(x, y, 0, 0));
  if ((y == 0 && !nan.y) || (x == 1 && !nan.x)) { return 1; }
  let whole = y == trunc(y);
  if (nan.x || nan.y || (x < 0 && !whole && isFinite(vec4f(x)).x)) { return fromBits(NAN).x; }
  if (whole && abs(y) <= 16) {
    var result = 1.0;
    var square = select(x, 1 / x, y < 0);
    for (var bits = u32(abs(y)); bits > 0; bits >>= 1) {
      if ((bits & 1) == 1) { result *= square; }
      square *= square;
    }
    return result;
  }
  let isOdd = whole && abs(y) < 0x1p24f && (i32(y) & 1) == 1;
  return bitcast<f32>(bitcast<u32>(positivePower(abs(x), y)) | select(0, bitcast<u32>(x) & SIGN, isOdd));
}
${eachLane("power", "x", "y")}`;
