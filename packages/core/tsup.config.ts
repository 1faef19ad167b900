import { packageBuild } from "../../tsup.base";

export default packageBuild(["protocol", "kernels", "scalar", "tracer", "interop", "io", "fs"]);
