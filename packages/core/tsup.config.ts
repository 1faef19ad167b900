import { packageBuild } from "../../tsup.base";

export default packageBuild(["protocol", "kernels", "interop", "io", "fs"]);
