// Writes the unrolled kernels. Run it in the package's folder, before the WebAssembly is compiled.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { scalarClosedForms, simdClosedForms } from "./closed-forms.mjs";
import { scalarElementwise } from "./elementwise.mjs";
import { scalarElimination } from "./elimination.mjs";
import { scalarProducts, simdProduct, simdSquareProduct } from "./products.mjs";
import { range } from "./text.mjs";

const FILES = {
  "src/unrolled/elementwise.gen.ts": [scalarElementwise()],
  "src/unrolled/products.gen.ts": [scalarProducts()],
  "src/unrolled/systems.gen.ts": [
    'import { growthLimit, SMALLEST_SQUARE } from "../linalg/shared";',
    ...[2, 3, 4].map(scalarClosedForms),
    ...[5, 6, 7, 8].map(scalarElimination),
  ],
  "assembly/batch/unrolled.gen.ts": [
    'import { lanes, rejectUnless, spreadFirst, spreadSecond, zipHigh, zipLow } from "./lanes";',
    ...[2, 3, 4].map(simdClosedForms),
    ...range(9, 2).map(simdProduct),
    ...[2, 3, 4].map(simdSquareProduct),
  ],
};

for (const [path, parts] of Object.entries(FILES)) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `// Written by generate/index.mjs.\n${parts.join("\n")}\n`);
}
