// Turns each function of src/kernels/loops/<name>.ts into a list of four identical copies, one for each storage
// type, in <name>.gen.ts. An engine optimises a loop for the typed arrays that it has seen there, so one that is
// shared between types runs several times slower. The functions must not call each other.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const folder = new URL("../src/kernels/loops/", import.meta.url);
const STORAGE_TYPES = 4;

for (const file of readdirSync(folder).filter((name) => !name.endsWith(".gen.ts"))) {
  const copies = readFileSync(new URL(file, folder), "utf8").replace(
    /^export function (\w+)(\(.*?^\}$)/gms,
    (_, name, rest) => `export const ${name} = [${`function ${rest},\n`.repeat(STORAGE_TYPES)}];`,
  );
  writeFileSync(new URL(file.replace(/\.ts$/, ".gen.ts"), folder), copies);
}
