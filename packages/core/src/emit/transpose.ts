// Turning a vector of each item's elements into a vector of each element's items, and back.
import { type Code, type FunctionBuilder, get, set, simd } from "./module";

/** Takes two vectors of `count` lanes, and interleaves their first halves or their second. */
function interleave(count: number, half: number): Code {
  const size = 16 / count;
  const sourceOf = (lane: number) => 16 * (lane % 2) + 8 * half + size * (lane >> 1);
  return [
    simd(0x0d),
    Array.from({ length: 16 }, (_, byte) => sourceOf(Math.floor(byte / size)) + (byte % size)),
  ];
}

/** The code that transposes as many vectors as each has lanes, and the locals that then hold them. */
export function transposed(
  builder: FunctionBuilder,
  vectors: readonly Code[],
): { code: Code; locals: number[] } {
  const count = vectors.length;
  let locals = vectors.map(() => builder.local());
  const code = vectors.map((vector, i): Code => [vector, set(locals[i])]);
  for (let round = 1; round < count; round *= 2) {
    const from = locals;
    locals = from.map(() => builder.local());
    code.push(
      locals.map((local, i) => [
        get(from[i >> 1]),
        get(from[(i + count) >> 1]),
        interleave(count, i % 2),
        set(local),
      ]),
    );
  }
  return { code, locals };
}
