import { packageBuild } from "../../tsup.base";

export default packageBuild(["protocol", "kernels", "scalar", "interop", "io", "fs"]);
