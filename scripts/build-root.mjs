// `npm install` of the git URL runs this. It builds every entry into the root's dist/, as one package with
// subpaths such as `structured-arrays/core`. npm has installed the root's dev dependencies, and no workspace.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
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
  await build({
    config: false,
    entry: Object.fromEntries(entries.map(({ path, source }) => [path, source.replaceAll("\\", "/")])),
    outDir: join(root, "dist"),
    tsconfig: join(root, "tsconfig.base.json"),
    format: "esm",
    target: "es2022",
    platform: "neutral",
    external: [/^node:/],
    removeNodeProtocol: false,
    dts: { compilerOptions: { types: ["@webgpu/types"] } },
    sourcemap: true,
    clean: true,
    treeshake: { moduleSideEffects: false },
  });
}
