import { readFileSync } from "node:fs";
import { availableParallelism, cpus, type } from "node:os";

const PEERS = {
  "tfjs-wasm": "@tensorflow/tfjs-backend-wasm",
  "jax-js": "@jax-js/jax",
  "gl-matrix": "gl-matrix",
  "three.js": "three",
  "ml-matrix": "ml-matrix",
};

export function describeMachine(): string {
  const processor =
    cpus()[0]
      ?.model.replace(/\((R|TM)\)/g, "")
      .replace(/\s+/g, " ")
      .trim() ?? "Unknown processor";
  const cores = availableParallelism();
  return `${processor}, ${cores} ${cores === 1 ? "core" : "cores"}, ${type()} ${process.arch}, Node ${process.versions.node}`;
}

/** The manifest pins each version exactly. */
export function describePeers(): string {
  const { dependencies } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  return Object.entries(PEERS)
    .map(([name, id]) => `${name} ${dependencies[id]}`)
    .join(", ");
}
