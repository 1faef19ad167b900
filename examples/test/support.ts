import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";

const tsx = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;

/** Node's arguments for running an example on the built packages. */
export function exampleCommand(file, ...args) {
  return ["--import", tsx, fileURLToPath(new URL(`../${file}`, import.meta.url)), ...args];
}
