// `npm install` of the git URL runs this. It builds every entry into the root's dist/, as one package with
// subpaths such as `structured-arrays/core`. npm has installed the root's dev dependencies, and no workspace.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { entries, packages, root } from "./entries.mjs";

// pnpm also runs `prepare`, in a workspace that builds its packages one by one.
if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  for (const name of packages) {
    const cwd = join(root, "packages", name);
    const { generate } = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8")).scripts;
    if (generate) execSync(generate, { cwd, stdio: "inherit" });
  }
  const { build } = await import("tsup");
  const outDir = join(root, "dist");
  const options = {
    config: false,
    entry: Object.fromEntries(entries.map(({ path, source }) => [path, source.replaceAll("\\", "/")])),
    outDir,
    tsconfig: join(root, "tsconfig.base.json"),
    format: "esm",
    target: "es2022",
    platform: "neutral",
    external: [/^node:/],
    removeNodeProtocol: false,
  };
  await build({ ...options, sourcemap: true, clean: true, treeshake: { moduleSideEffects: false } });
  // The bundler of declarations cannot inline the type of a whole entry, so entries import each other by name.
  await build({
    ...options,
    external: [/^node:/, /^@structured-arrays\//],
    dts: { only: true, compilerOptions: { types: ["@webgpu/types"] } },
  });
  for (const file of readdirSync(outDir, { recursive: true }).filter((name) => name.endsWith(".d.ts"))) {
    const text = readFileSync(join(outDir, file), "utf8");
    writeFileSync(join(outDir, file), text.replaceAll("@structured-arrays/", "structured-arrays/"));
  }
}
