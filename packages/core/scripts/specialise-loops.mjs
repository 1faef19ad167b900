// Copies the functions of src/kernels/loops/<name>.ts to <name>.gen.ts, once for each storage type, and exports each
// as the list of its copies. An engine optimises a loop for the typed arrays that it has seen there, so one that is
// shared between types runs several times slower. In a copy, `TYPE` is its `typeIndex`.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const folder = new URL("../src/kernels/loops/", import.meta.url);
const TYPES = [0, 1, 2, 3];
const FUNCTION = /^(export )?function (\w+)\(.*?^\}$/gms;

for (const file of readdirSync(folder).filter((name) => !name.endsWith(".gen.ts"))) {
  const source = readFileSync(new URL(file, folder), "utf8");
  const calls = new RegExp(
    `\\b(${Array.from(source.matchAll(FUNCTION), (match) => match[2]).join("|")})\\(`,
    "g",
  );
  const copies = source.replace(FUNCTION, (text, exported = "", name) => {
    const copy = (type) =>
      text
        .slice(exported.length)
        .replace(calls, `$1${type}(`)
        .replaceAll(/\bTYPE\b/g, `(${type} as number)`);
    const list = exported && `export const ${name} = [${TYPES.map((type) => name + type)}];`;
    return [...TYPES.map(copy), list].join("\n");
  });
  writeFileSync(new URL(file.replace(/\.ts$/, ".gen.ts"), folder), copies);
}
