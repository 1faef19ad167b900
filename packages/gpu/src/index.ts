export type { DeviceArray } from "@structured-arrays/core/protocol";
export { openDevice } from "./open";
export type { AdapterDescription, GpuDevice, NativeDevice, OpenOptions } from "./types";
