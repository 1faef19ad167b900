import { packageBuild } from "../../tsup.base";

const base = packageBuild(["static", "autodiff"]);
const { autodiff, ...withoutCore } = base.entry as Record<string, string>;

export default [
  // These entries work without core, so they inline the protocol although core is a peer.
  { ...base, entry: withoutCore, noExternal: ["@structured-arrays/core/protocol"] },
  // This one shares core's copy of it, and the root's `noTangent`.
  { ...base, entry: { autodiff }, external: ["@structured-arrays/projection"], clean: false },
];
