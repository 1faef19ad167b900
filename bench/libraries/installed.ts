// The other libraries, and which of them are here. The native ones and numpy-ts are optional.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BENCH = fileURLToPath(new URL("..", import.meta.url));

/** Git ignores this folder. Optional npm packages are installed in it. */
export const CACHE = join(BENCH, ".cache");

export const PYTHON = process.env.BENCH_PYTHON ?? "";

interface Library {
  /** Its name on npm or PyPI. */
  readonly id: string;
  readonly native?: "addon" | "python";
}

/** A rival that is not listed here, such as a plain loop, needs nothing installed. */
export const LIBRARIES: Readonly<Record<string, Library>> = {
  "tfjs-wasm": { id: "@tensorflow/tfjs-backend-wasm" },
  "jax-js": { id: "@jax-js/jax" },
  "gl-matrix": { id: "gl-matrix" },
  "three.js": { id: "three" },
  "ml-matrix": { id: "ml-matrix" },
  "numpy-ts": { id: "numpy-ts" },
  "onnxruntime-node": { id: "onnxruntime-node", native: "addon" },
  NumPy: { id: "numpy", native: "python" },
  SciPy: { id: "scipy", native: "python" },
  PyTorch: { id: "torch", native: "python" },
};

function findVersion({ id, native }: Library): string | undefined {
  if (native !== "python") {
    const manifest = [BENCH, CACHE]
      .map((folder) => join(folder, "node_modules", id, "package.json"))
      .find(existsSync);
    return manifest && JSON.parse(readFileSync(manifest, "utf8")).version;
  }
  if (!PYTHON) return undefined;
  const program = `from importlib.metadata import version; print(version("${id}"))`;
  const { error, stdout } = spawnSync(PYTHON, ["-c", program], { encoding: "utf8" });
  if (error) throw new Error(`BENCH_PYTHON must name a Python program: ${error.message}`);
  return stdout.trim() || undefined;
}

const versions = new Map<string, string | undefined>();

/** Nothing if the library is not installed. */
export function versionOf(name: string): string | undefined {
  if (!versions.has(name)) versions.set(name, findVersion(LIBRARIES[name]));
  return versions.get(name);
}

export const isNative = (rival: string): boolean => Boolean(LIBRARIES[rival]?.native);

export const isInstalled = (rival: string): boolean => !(rival in LIBRARIES) || Boolean(versionOf(rival));
