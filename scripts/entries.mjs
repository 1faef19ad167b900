import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const { compilerOptions } = JSON.parse(readFileSync(join(root, "tsconfig.base.json"), "utf8"));

/** Each public entry: its name, that name without the scope, its package, and its source file. */
export const entries = Object.entries(compilerOptions.paths)
  .filter(([name]) => name.startsWith("@structured-arrays/"))
  .map(([name, [source]]) => {
    const path = name.slice(name.indexOf("/") + 1);
    return { name, path, owner: path.split("/")[0], source: join(root, source) };
  });

export const packages = [...new Set(entries.map(({ owner }) => owner))];
