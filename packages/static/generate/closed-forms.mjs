// Kernels around the formulas of cofactors.mjs: for single items, and for SIMD lanes.
import { closedForm, exactCheck, LIMITS, quickCheck, rightSideCheck } from "./cofactors.mjs";
import { PRECISIONS, scalar, simd } from "./text.mjs";

/** TypeScript kernels. Each answers false, with nothing written, where its closed form is not to be trusted. */
export function scalarClosedForms(n) {
  const limits = LIMITS.float64;
  const loadA = scalar.load("a", n * n);
  const { squares, passes } = quickCheck(n, scalar, limits);
  const exact = exactCheck(n, scalar, limits);
  // Far translations make the exact check common at 4×4. Smaller kernels call it, to stay short enough to inline.
  const guard =
    n === 4
      ? `if (!(${passes})) {\n${exact}\nif (!isAccurate) return false;\n}`
      : `if (!(${passes} || isTrusted${n}(a, det))) return false;`;
  const kernel = (name, { suffix, round }) => {
    const { statements, results } = closedForm(name, n, scalar);
    const solves = name === "solve";
    return `export function ${name}${n}${suffix}(out: number[], a: number[]${solves ? ", b: number[]" : ""}): boolean {
${solves ? `if (!isInRange${n}(b)) return false;\n${scalar.load("b", n)}` : ""}
${loadA}
${squares}
${statements}
${guard}
${name === "det" ? "" : "scale = 1 / det;"}
${results.map((value, p) => `out[${p}] = ${round(value)};`).join("\n")}
return true;
}`;
  };
  return `function isTrusted${n}(a: number[], det: number): boolean {\n${loadA}\n${exact}\nreturn isAccurate;\n}
function isInRange${n}(b: number[]): boolean {\n${scalar.load("b", n)}\n${rightSideCheck(n, scalar, limits)}\nreturn inRange;\n}
${kernel("det", PRECISIONS[0])}
${PRECISIONS.flatMap((precision) => [kernel("inverse", precision), kernel("solve", precision)]).join("\n")}`;
}

/** AssemblyScript kernels over `count` items. They reject those whose closed form is not to be trusted. */
export function simdClosedForms(n) {
  const forEachType = (body) =>
    `if (sizeof<T>() === 4) {\n${body(simd(4), LIMITS.float32)}\n} else {\n${body(simd(2), LIMITS.float64)}\n}`;
  const loop = (name) => (ops, limits) => {
    const { statements, results } = closedForm(name, n, ops);
    const solves = name === "solve";
    const { squares, passes } = quickCheck(n, ops, limits);
    const checked = (trusted) => (solves ? ops.and("inRange", trusted) : trusted);
    return `for (let item = 0; item < count; item += lanes<T>()) {
${ops.load("a", n * n)}
${solves ? `${ops.load("b", n)}\n${rightSideCheck(n, ops, limits)}` : ""}
${squares}
${statements}
const trusted = ${passes};
scale = v128.div<T>(${ops.number(1)}, det);
${results.map((value, p) => `const x${p} = ${value};`).join("\n")}
${ops.store(results.map((_, p) => `x${p}`))}
if (!v128.all_true<i32>(${checked("trusted")})) rejectUnless<T>(${checked(ops.or("trusted", `isTrusted${n}<T>(a, det)`))}, item);
a += ${16 * n * n}; b += ${16 * n}; out += ${16 * results.length};
}`;
  };
  const kernel = (name) =>
    `export function ${name}${n}<T>(out: usize, a: usize, b: usize, count: i32): void {\n${forEachType(loop(name))}\n}`;
  return `function isTrusted${n}<T>(a: usize, det: v128): v128 {
${forEachType((ops, limits) => `${ops.load("a", n * n)}\n${exactCheck(n, ops, limits)}\nreturn isAccurate;`)}
}
${["det", "inverse", "solve"].map(kernel).join("\n")}`;
}
