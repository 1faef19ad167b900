/** Non-finite values are made and told by their bits: WGSL has no literal for them, and may assume `x == x`. */
export const FLOAT_BITS = `
const SIGN = 0x80000000u;
const NAN = 0x7fc00000u;
const INFINITY = 0x7f800000u;
fn fromBits(bits: u32) -> vec4f { return vec4f(bitcast<f32>(bits)); }
fn magnitudeBits(x: vec4f) -> vec4u { return bitcast<vec4u>(x) & vec4u(0x7fffffffu); }
fn isNan(x: vec4f) -> vec4<bool> { return magnitudeBits(x) > vec4u(INFINITY); }
fn isFinite(x: vec4f) -> vec4<bool> { return magnitudeBits(x) < vec4u(INFINITY); }`;
