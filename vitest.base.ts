import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import tsconfig from "./tsconfig.base.json" with { type: "json" };

/** Tests import the packages by name and get their sources, so they need no build. */
const alias = Object.entries(tsconfig.compilerOptions.paths).map(([name, [source]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fileURLToPath(new URL(source, import.meta.url)),
}));

export default defineConfig({
  resolve: { alias },
  // Only forked workers see LD_LIBRARY_PATH, which the software GPU adapter needs.
  test: { pool: "forks", testTimeout: 120_000, hookTimeout: 600_000 },
});
