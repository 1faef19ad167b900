import { packageBuild } from "../../tsup.base";

// Core is a peer, and so external, but the root entry must work without it.
export default { ...packageBuild(["static", "autodiff"]), noExternal: ["@structured-arrays/core/protocol"] };
