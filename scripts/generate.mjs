// Lets one package build or test alone: it first makes the generated sources, which siblings inline too.
import { execSync } from "node:child_process";
import { root } from "./entries.mjs";

// Under turbo they are made already, as every task depends on them.
if (!process.env.TURBO_HASH) {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1" };
  execSync("turbo run generate --output-logs=errors-only", { cwd: root, env, stdio: "inherit" });
}
