import { availableParallelism, cpus, type } from "node:os";
import { isNative, LIBRARIES, versionOf } from "../libraries/installed";

export function describeMachine(): string {
  const processor =
    cpus()[0]
      ?.model.replace(/\((R|TM)\)/g, "")
      .replace(/\s+/g, " ")
      .trim() ?? "Unknown processor";
  const cores = availableParallelism();
  return `${processor}, ${cores} ${cores === 1 ? "core" : "cores"}, ${type()} ${process.arch}`;
}

export function describeLibraries(withNative: boolean): string {
  return Object.keys(LIBRARIES)
    .filter((name) => withNative || !isNative(name))
    .map((name) => `${name} ${versionOf(name) ?? "(not installed)"}`)
    .join(", ");
}
