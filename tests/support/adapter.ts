import { openDevice } from "@structured-arrays/gpu";

/** Whether to skip what needs WebGPU. In CI nothing is skipped, so a missing adapter fails. */
export const skipGpu =
  !process.env.CI &&
  (await openDevice().then(
    (device) => device.close().then(() => false),
    () => true,
  ));
