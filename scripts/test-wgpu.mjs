// Runs the GPU tests on a second implementation of WebGPU: Deno's, which is wgpu with the naga compiler, on Mesa's
// lavapipe. It fails if a shader of the package was left out. The argument is a folder made by
//   micromamba create -p FOLDER -c conda-forge deno mesa-lavapipe libvulkan-loader
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root } from "./entries.mjs";

/** `open` is about Node and Chromium. The others add combinations but no shaders, and Deno is slow to read. */
const LEFT_OUT = ["open", "kinds", "shapes", "transforms", "vocabulary"];

const prefix = resolve(process.argv[2]);
const drivers = join(prefix, "share/vulkan/icd.d");
const log = join(root, ".cache/shaders.log");
mkdirSync(join(root, ".cache"), { recursive: true });
writeFileSync(log, "");

const deno = ["run", "-A", "--no-lock", "--node-modules-dir=manual"];
const vitest = [join(root, "node_modules/vitest/vitest.mjs"), "run", "--reporter=dot", "--maxWorkers=2"];
const excluded = LEFT_OUT.map((name) => `--exclude=test/${name}.test.ts`);
const { status } = spawnSync(join(prefix, "bin/deno"), [...deno, ...vitest, ...excluded], {
  cwd: join(root, "packages/gpu"),
  stdio: "inherit",
  env: {
    ...process.env,
    CI: "true",
    DENO_NO_UPDATE_CHECK: "1",
    DENO_WEBGPU_BACKEND: "vulkan",
    LD_LIBRARY_PATH: join(prefix, "lib"),
    VK_DRIVER_FILES: join(
      drivers,
      readdirSync(drivers).find((name) => name.startsWith("lvp_")),
    ),
    SHADER_LOG: log,
  },
});

const kernels = join(root, "packages/gpu/src/kernels");
const source = readdirSync(kernels).map((file) => readFileSync(join(kernels, file), "utf8"));
const names = Array.from(source.join("").matchAll(/\bkernel\(\s*"(\w+)"/g), ([, name]) => name);
const compiled = new Set(readFileSync(log, "utf8").split("\n"));
const missing = names.filter((name) => !compiled.has(name));
if (missing.length > 0) console.error(`No test ran these shaders on wgpu: ${missing.join(", ")}`);
process.exitCode = status === 0 && missing.length === 0 ? 0 : 1;
