// Functions whose formulas leave large operands to the host's float64, and count on every rounding, which a shader
// compiler may fuse or reorder. Here they reduce their operands with integers, which is exact at any size.

/** Declares `name` on vectors, from `nameOne` on their elements. */
function eachLane(name: string, ...operands: string[]): string {
  const lanes = [..."xyzw"].map((lane) => `${name}One(${operands.map((x) => `${x}.${lane}`).join(", ")})`);
  return `fn ${name}(${operands.map((x) => `${x}: vec4f`).join(", ")}) -> vec4f { return vec4f(${lanes.join(", ")}); }`;
}

// Payne and Hanek's reduction: only 96 bits of 2/π, chosen by the exponent, decide the quadrant and the angle in it.
export const CIRCULAR = `
fn highProduct(a: u32, b: u32) -> u32 {
  let low = (a & 0xffff) * (b >> 16) + (((a & 0xffff) * (b & 0xffff)) >> 16);
  let middle = (a >> 16) * (b & 0xffff) + (low & 0xffff);
  return (a >> 16) * (b >> 16) + (low >> 16) + (middle >> 16);
}
fn twoOverPi(at: u32) -> u32 {
  var words = array<u32, 8>(0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab);
  return (words[at / 32] << (at % 32)) | ((words[at / 32 + 1] >> 1) >> (31 - at % 32));
}
fn sineAndCosine(x: f32) -> vec2f {
  let size = bitcast<u32>(x) & ~SIGN;
  if (size >= INFINITY) { return fromBits(NAN).xy; }
  var quadrant = 0u;
  var r = abs(x);
  if (r > 0.78) {
    let digits = (size & 0x7fffff) | 0x800000;
    let at = (size >> 23) - 120;
    let second = twoOverPi(at + 32);
    let carried = highProduct(digits, twoOverPi(at + 64));
    let low = digits * second + carried;
    let high = digits * twoOverPi(at) + highProduct(digits, second) + u32(low < carried);
    quadrant = (high + 0x20000000) >> 30;
    r = (f32(bitcast<i32>((high << 2) | (low >> 30))) + f32(low << 2) * 0x1p-32f) * ${Math.PI / 2 ** 33};
  }
  let z = r * r;
  var both = vec2f(
    r + r * z * (-1.0 / 6 + z * (1.0 / 120 + z * (-1.0 / 5040 + z / 362880))),
    1 + z * (-0.5 + z * (1.0 / 24 + z * (-1.0 / 720 + z * (1.0 / 40320 - z / 3628800)))),
  );
  if ((quadrant & 1) != 0) { both = vec2f(both.y, -both.x); }
  if ((quadrant & 2) != 0) { both = -both; }
  return vec2f(bitcast<f32>(bitcast<u32>(both.x) ^ (bitcast<u32>(x) & SIGN)), both.y);
}
fn sineOne(x: f32) -> f32 { return sineAndCosine(x).x; }
fn cosineOne(x: f32) -> f32 { return sineAndCosine(x).y; }
fn tangentOne(x: f32) -> f32 { let both = sineAndCosine(x); return both.x / both.y; }
${["sine", "cosine", "tangent"].map((name) => eachLane(name, "x")).join("\n")}`;

// Long division of the significands, eight bits at a time. What is left has the sign of `a`.
export const REMAINDERS = `
fn leftOverOne(a: f32, b: f32) -> f32 {
  let size = magnitudeBits(vec4f(a, b, 0, 0)).xy;
  if (size.x >= INFINITY || size.y > INFINITY || size.y < 0x800000) { return fromBits(NAN).x; }
  if (size.x < size.y) { return a; }
  let digits = (size & vec2u(0x7fffff)) | vec2u(0x800000);
  var rest = digits.x % digits.y;
  for (var gap = i32(size.x >> 23) - i32(size.y >> 23); gap > 0; gap -= 8) {
    rest = (rest << u32(min(gap, 8))) % digits.y;
  }
  let left = f32(rest) * 0x1p-23f * bitcast<f32>(size.y & INFINITY);
  return select(left, -left, a < 0);
}
${eachLane("leftOver", "a", "b")}
fn goesDown(left: vec4f, b: vec4f) -> vec4<bool> { return (left != vec4f()) & ((left < vec4f()) != (b < vec4f())); }
fn remainder(a: vec4f, b: vec4f) -> vec4f {
  let left = leftOver(a, b);
  let rest = select(left, left + b, goesDown(left, b));
  return bitcast<vec4f>(magnitudeBits(rest) | (bitcast<vec4u>(b) & vec4u(SIGN)));
}
fn floorDivide(a: vec4f, b: vec4f) -> vec4f {
  let left = leftOver(a, b);
  return select(round(divide(a - left, b)) - vec4f(goesDown(left, b)), divide(a, b), isNan(left));
}`;
