import { expect, test } from "vitest";
import { chooser, KIND_NAMES, makeKind } from "../support/kinds";
import { withoutWebAssembly } from "../support/plain";
import { CALLS, expectTwinOf } from "./calls";

const plain = await withoutWebAssembly(() => import("@structured-arrays/core"));
const DTYPES = ["float32", "float32", "float64", "float64", "int32", "bool"];

/** Large arrays take long to draw, and no verb may change them, so all verbs share them. */
const drawn = new Map();
function operand(kind, shape, dtype, finiteOnly) {
  const key = `${kind} ${shape} ${dtype} ${finiteOnly}`;
  if (!drawn.has(key)) drawn.set(key, makeKind(kind, chooser(key, finiteOnly ? 0 : 0.002), shape, dtype));
  return drawn.get(key);
}

test.each(CALLS)("%s", (name, call) => {
  const r = chooser(name, call.finiteOnly ? 0 : 0.002);
  let answered = 0;
  const check = (kinds, shapes, dtype) => {
    const xs = shapes.map((shape, i) => operand(kinds[i], shape, dtype, call.finiteOnly));
    if (xs.includes(undefined)) return false;
    if (expectTwinOf(name, call, call.args(r, ...xs), plain) !== undefined) answered++;
    return true;
  };
  const { large } = call.shapes;
  for (const shapes of large) for (const dtype of new Set(DTYPES)) check(["dense", "dense"], shapes, dtype);
  for (const kind of KIND_NAMES) {
    const partners =
      large[0].length === 1
        ? [[kind]]
        : [
            [kind, r.pick(KIND_NAMES)],
            ["dense", kind],
            [kind, "dense"],
          ];
    for (const kinds of partners)
      r.shuffled(large.length).some((i) => check(kinds, large[i], r.pick(DTYPES)));
  }
  expect(answered).toBeGreaterThan(0);
});
