import { fileURLToPath } from "node:url";
import { type BuildOptions, buildSync } from "esbuild";

/** The test program as a bundler with no configuration gives it. */
export function bundleProgram(options: BuildOptions): string {
  const entry = fileURLToPath(new URL("program.ts", import.meta.url));
  return buildSync({ entryPoints: [entry], bundle: true, minify: true, ...options, write: false })
    .outputFiles[0].text;
}
