import { rmSync } from "node:fs";
import type { Options } from "tsup";
import { packageBuild } from "../../tsup.base";

// The two builds run side by side, so neither may clean the folder.
rmSync("dist", { recursive: true, force: true });
const base = { ...packageBuild(["static", "autodiff"]), clean: false };
const { autodiff, ...withoutCore } = base.entry as Record<string, string>;

/** Takes the markers from the other build, so that every entry has the same `noTangent`. */
const sharedTangents: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "shared-tangents",
  setup({ onResolve, initialOptions }) {
    const path = `./tangents${initialOptions.outExtension?.[".js"]}`;
    onResolve({ filter: /\/tangents$/ }, () => ({ path, external: true }));
  },
};

export default [
  // These entries work without core, so they inline the protocol although core is a peer.
  {
    ...base,
    entry: { ...withoutCore, tangents: "src/tangents.ts" },
    noExternal: ["@structured-arrays/core/protocol"],
  },
  // This one shares core's copy of it.
  { ...base, entry: { autodiff }, esbuildPlugins: [sharedTangents] },
];
