import * as core from "@structured-arrays/core";
import * as fixed from "@structured-arrays/static";
import { eliminate, multiply } from "./loops";
import { type Case, type Floats, loopOf, type Setting } from "./setting";

/** Single 3 × 3 matrices, through the package's own functions and through core's verbs. */
export function* statics({ m, n, dtype }: Setting): Generator<Case> {
  if (m * n > 9) return;
  const A = fixed.sarray([4, 1, 0.5, 1, 3, 0.25, 0.5, 0.25, 2], [3, 3], { dtype });
  const v = fixed.svector([1, 2, 3], { dtype });
  const run = (name: string, ...args: unknown[]): Case[] =>
    Object.entries({ static: fixed, core }).flatMap(([owner, functions]): Case[] => {
      const f = (functions as Record<string, unknown>)[name] as
        | ((a: unknown, b: unknown) => unknown)
        | undefined;
      const [a, b] = args;
      return f ? [[`${owner}'s ${name} of static`, () => f(a, b)]] : [];
    });
  for (const name of ["add", "sub", "mul", "div", "matmul"]) yield* run(name, A, A);
  for (const name of ["dot", "cross", "outer"]) yield* run(name, v, v);
  for (const name of ["norm", "normalize", "exp", "sum"]) yield* run(name, v);
  yield* run("solve", A, v);
  for (const name of "neg transpose trace det inv cholesky lu qr eigh svd expm toColumnMajor toArray".split(
    " ",
  ))
    yield* run(name, A);
}

/** Batches of `m × n` elements in all: of 3 × 3 matrices if that shape is tall, 5 × 5 if wide, else 4 × 4. */
export function* batches({ m, n, floats, random }: Setting): Generator<Case> {
  const side = m > 2 * n ? 3 : n > 2 * m ? 5 : 4;
  const count = Math.ceil((m * n) / side ** 2);
  const identities = floats(count * side ** 2).map((_, p) => +((p % side ** 2) % (side + 1) === 0));
  const a = random(count, side, side).data.map((x, p) => x + side * identities[p]);
  const [v, o, w] = [random(count, side).data, a.slice(), floats(count * side)];
  const [A, O] = [a, o].map((data) => fixed.batch(data, [side, side]));
  const [V, W] = [v, w].map((data) => fixed.batch(data, [side]));
  const name = (verb: string) => `${verb} of ${side} × ${side} batches`;
  const products = (out: Floats, b: Floats, width: number) => {
    for (let item = 0; item < count; item++) multiply(out, a, b, side, side, width, item);
  };
  const spare = a.slice();
  const solutions = (x: Floats, b: Floats, width: number) => {
    const dets = floats(count);
    spare.set(a);
    if (width) x.set(b);
    for (let item = 0; item < count; item++) dets[item] = eliminate(spare, x, side, width, item);
    return dets;
  };
  const add = loopOf("x + y");
  yield [name("add"), () => fixed.add(A, A, O), () => add(o, a, a)];
  yield [name("matmul"), () => fixed.matmul(A, A, O), () => products(o, a, side)];
  yield [name("× vector"), () => fixed.matmul(A, V, W), () => products(w, v, 1)];
  yield [name("det"), () => fixed.det(A), () => solutions(w, v, 0)];
  yield [name("solve"), () => fixed.solve(A, V, W), () => solutions(w, v, 1)];
  yield [name("inv"), () => fixed.inv(A, O), () => solutions(o, identities, side)];
  yield [name("core's inv"), () => core.inv(A), () => solutions(floats(a.length), identities, side)];
  yield [
    name("transpose"),
    () => fixed.transpose(A, O),
    () => {
      for (let start = 0, p = 0; p < a.length; start = p)
        for (let i = 0; i < side; i++) for (let j = 0; j < side; j++) o[p++] = a[start + j * side + i];
    },
  ];
  yield [
    name("dot"),
    () => fixed.dot(V, V),
    () => {
      const out = floats(count);
      for (let item = 0; item < count; item++) multiply(out, v, v, 1, side, 1, item);
      return out;
    },
  ];
}
