// Elementwise arithmetic, with no loop for the sizes of vectors in graphics.
import { lines } from "./text.mjs";

const OPERATORS = { add: "+", sub: "-", mul: "*", div: "/" };

function kernel(name, type, element) {
  const step = (i) => `out[${i}] = ${element(i)};`;
  return `export function ${name}(out: number[], a: number[], b: ${type}): void {
const size = out.length;
if (size > 4) {
let i = 0;
for (; i + 3 < size; i += 4) { ${lines(4, (i) => step(`i + ${i}`))} }
for (; i < size; i++) ${step("i")}
return;
}
${lines(4, (i) => `if (size === ${i}) return;\n${step(i)}`)}
}`;
}

export function scalarElementwise() {
  return Object.entries(OPERATORS)
    .flatMap(([name, operator]) => [
      kernel(`${name}Arrays`, "number[]", (i) => `a[${i}] ${operator} b[${i}]`),
      kernel(`${name}Number`, "number", (i) => `a[${i}] ${operator} b`),
      kernel(`${name}FromNumber`, "number", (i) => `b ${operator} a[${i}]`),
    ])
    .join("\n");
}
