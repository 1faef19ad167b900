// Behind the root's npm scripts. It needs only Node and npm: it installs with pnpm, builds, and runs one task.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./entries.mjs";
import { softwareAdapterEnv } from "./swiftshader.mjs";

const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1" };

/** Runs a command without a shell, and ends this process if it fails. A quiet one prints only then. */
function run([command, ...args], { quiet, ...options } = {}) {
  const stdio = quiet ? "pipe" : "inherit";
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd: root, env, stdio, ...options });
  if (status === 0) return;
  if (quiet || error) console.error(error?.message ?? `${stdout}${stderr}`);
  process.exit(status ?? 1);
}

function pnpm(args, options) {
  // On Windows, npx is a batch file. These arguments are ours, never the user's.
  run(["npx", "--yes", packageManager, ...args], { shell: process.platform === "win32", ...options });
}

/** Installs the workspace projects that a task needs, and builds the packages. */
function setUp(projects, options) {
  pnpm(["install", "--frozen-lockfile", ...projects.flatMap((name) => ["--filter", name])], options);
  pnpm(["exec", "turbo", "run", "build", "--concurrency=2", "--output-logs=errors-only"], options);
}

/** Nothing where WebGPU finds an adapter, and otherwise the variables that give it a software one. */
function adapterEnv() {
  const probe =
    'globalThis.gpu = (await import("webgpu")).create([]); process.exit(+!(await gpu.requestAdapter()))';
  const { status } = spawnSync(process.execPath, ["--input-type=module", "-e", probe], {
    cwd: join(root, "packages/gpu"),
  });
  return status === 0 ? {} : softwareAdapterEnv();
}

/** Runs a TypeScript program on the built packages, in the folder where the user typed the command. */
function runProgram(project, file, args) {
  if (process.stderr.isTTY && !existsSync(join(root, "packages/core/dist"))) {
    console.error("Installing and building, which takes about a minute the first time.");
  }
  const usesGpu = project === "bench" ? args[0] === "gpu" : args.includes("--gpu");
  setUp(["structured-arrays", `${project}...`], { quiet: true });
  const loader = pathToFileURL(join(root, "node_modules/tsx/dist/loader.mjs")).href;
  run([process.execPath, "--import", loader, join(root, project, file), ...args], {
    cwd: process.env.INIT_CWD ?? root,
    env: { ...env, ...(usesGpu && adapterEnv()), TSX_TSCONFIG_PATH: join(root, project, "tsconfig.json") },
  });
}

const tasks = {
  start: (args) => runProgram("examples", "language-model/main.ts", args),

  example([name, ...args]) {
    const known = readdirSync(join(root, "examples")).filter((file) => /^[a-z-]+\.ts$/.test(file));
    if (known.includes(`${name}.ts`)) return runProgram("examples", `${name}.ts`, args);
    console.error(`Name an example: ${known.join(", ").replaceAll(".ts", "")}`);
    process.exit(1);
  },

  bench: (args) => runProgram("bench", "main.ts", args),

  browser() {
    setUp(["structured-arrays", "examples..."]);
    pnpm(["--filter", "examples", "exec", "vite", "browser"]);
  },

  docs() {
    setUp(["structured-arrays", "examples..."], { quiet: true });
    run([process.execPath, "scripts/api-reference.mjs"]);
  },

  tarballs() {
    setUp([], { quiet: true });
    const folder = join(root, "tarballs");
    rmSync(folder, { recursive: true, force: true });
    pnpm(["--filter", "./packages/*", "pack", "--pack-destination", "tarballs"], { quiet: true });
    const files = readdirSync(folder).map((file) => `"${join(folder, file)}"`);
    console.log(`In your project, run:\n\nnpm install ${files.join(" ")}`);
  },

  test(args) {
    setUp([]);
    pnpm(["exec", "biome", "ci", "--error-on-warnings", "."]);
    pnpm(["exec", "turbo", "run", "typecheck", "check:pack", "--concurrency=2", "--output-logs=errors-only"]);
    run([process.execPath, "node_modules/vitest/vitest.mjs", "run", ...args], {
      env: { ...env, ...adapterEnv() },
    });
  },
};

const [task, ...args] = process.argv.slice(2);
tasks[task](args);
